"""A strategy, which proves a position's outcome, as a value and as text."""

import io
from collections.abc import Callable, Iterator, Mapping

from pycards.durak.cards import ENGLISH, Move
from pycards.durak.position import Position, parse_line
from pycards.durak.rules import Outcome, Rules
from pycards.errors import InputError
from pycards.text import Lines, clean, quote

VERSION = 1
_TITLE = "Durak strategy, version"


class Strategy(Mapping[Position, Move]):
    """The winner's move wherever he has a choice, whatever the loser does; for a draw, the moves of both players.

    It comes from `prove` or `parse_strategy`, and `str()` gives the text that the checker reads.
    """

    __module__ = "pycards.durak"  # which pickles then name
    __slots__ = ("_moves", "_outcome", "_position")

    def __init__(self, position: Position, outcome: Outcome, moves: dict[str, Move]) -> None:
        """`moves` is by each position's text, which takes less memory than the position."""
        self._position, self._outcome, self._moves = position, outcome, moves

    @property
    def position(self) -> Position:
        return self._position

    @property
    def outcome(self) -> Outcome:
        return self._outcome

    def __getitem__(self, position: Position) -> Move:
        is_alike = isinstance(position, Position) and position.rules == self._position.rules
        if is_alike and (move := self._moves.get(str(position))):
            return move
        raise KeyError(position)

    def __iter__(self) -> Iterator[Position]:
        return (parse_line(clean(text), self._position.rules, ENGLISH) for text in self._moves)

    def __len__(self) -> int:
        return len(self._moves)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Strategy):
            return NotImplemented
        return (self._position, self._outcome, self._moves) == (other._position, other._outcome, other._moves)

    def __hash__(self) -> int:
        return hash((self._position, len(self)))

    def __str__(self) -> str:
        position = self._position
        headings = [f"{_TITLE} {VERSION}", f"rules {position.rules}", f"position {position}", f"outcome {self.outcome}"]
        return "\n".join(headings + [f"{text} : {move.name}" for text, move in self._moves.items()])

    def __repr__(self) -> str:
        return f"<Strategy of {len(self):,} moves for the outcome {self._outcome} of {self._position!r}>"

    def __reduce__(self) -> tuple[Callable[[str], "Strategy"], tuple[str]]:
        return parse_strategy, (str(self),)


def parse_strategy(text: str) -> Strategy:
    """The strategy for which `str()` gives this text. Each move is legal, but only the checker says if they suffice."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    number = None

    def lines() -> Iterator[str]:
        nonlocal number
        for line in Lines(io.StringIO(text)):
            number = line.number
            if line.fault:
                raise InputError(line.fault)
            if line.text:
                yield " ".join(line.text.split())

    try:
        return _read(lines())
    except ValueError as error:
        raise InputError(str(error), line=number) from None


parse_strategy.__module__ = Strategy.__module__


def _read(lines: Iterator[str]) -> Strategy:
    if (version := _heading(lines, _TITLE)) != str(VERSION):
        raise ValueError(f"this strategy is of version {quote(version)}, and this pycards reads only {VERSION}")
    rules = Rules.named(_heading(lines, "rules"))
    start = parse_line(_heading(lines, "position"), rules, ENGLISH)
    if (outcome := _heading(lines, "outcome").lower()) not in ("1", "2", "draw"):
        raise ValueError(f"the outcome must be 1, 2 or draw, not {quote(outcome)}")
    moves: dict[str, Move] = {}
    for line in lines:
        before, colon, after = line.partition(":")
        if not colon:
            raise ValueError("expected 'POSITION : MOVE'")
        position, move = parse_line(before, rules, ENGLISH), Move(after.strip())
        position.play(move)  # or it says why the move is illegal
        if (key := str(position)) in moves:
            raise ValueError("an earlier line has the same position")
        moves[key] = move
    return Strategy(start, Outcome(outcome), moves)


def _heading(lines: Iterator[str], name: str) -> str:
    line, start = next(lines, ""), " ".join(clean(name).split()) + " "
    if not line.startswith(start):
        raise ValueError(f"expected the heading '{name} ...', not {quote(line) if line else 'the end of the text'}")
    return line.removeprefix(start)
