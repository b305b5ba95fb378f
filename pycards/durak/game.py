"""A game in progress: its history, its bouts and its record."""

import itertools
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple, Self

from pycards.durak.cards import Card, Move
from pycards.durak.position import Position, game_of
from pycards.durak.rules import Outcome
from pycards.durak.view import View, seen_from
from pycards.errors import IllegalMoveError

VERSION = 1
"""That of a game's record. Raise it with any change that an earlier release would misread or refuse."""

_ENDINGS = {Outcome.FIRST: "# Player 1 wins.", Outcome.SECOND: "# Player 2 wins.", Outcome.DRAW: "# A draw."}
_LEADS = ("# player 1 leads", "# player 2 leads")

HEADINGS = ("version", "rules", "cards", "hands", "deal")
"""In the order written."""
REMARKS = (*_ENDINGS.values(), *_LEADS)

_OCCURRENCES_THAT_DRAW = 3
_HISTORY = ("_positions", "_moves", "_occurrences", "_seen")


@dataclass(frozen=True, slots=True)
class Bout:
    """One bout, or as much of it as has been played."""

    positions: tuple[Position, ...]
    """The position before each move, and then the one after the last."""
    moves: tuple[Move, ...]

    @property
    def is_over(self) -> bool:
        return not self.positions[-1].attacks

    @property
    def leader(self) -> int:
        """The seat that attacked first."""
        return self.positions[0].attacker

    @property
    def attacker(self) -> int:
        """The seat that attacked last, which after a transfer may be the other."""
        return self.positions[-2 if self.is_over else -1].attacker

    @property
    def attacks(self) -> tuple[Card, ...]:
        return self.positions[0].attacks + self._played(as_defence=False)

    @property
    def defences(self) -> tuple[Card, ...]:
        return self.positions[0].defences + self._played(as_defence=True)

    @property
    def transfers(self) -> tuple[Card, ...]:
        """Those of the attacks that passed the attack on."""
        return tuple(move.card for move in self.moves if move.card and move.is_transfer)

    @property
    def taken(self) -> bool:
        """Whether the defender gave up."""
        return self.positions[0].taking or "take" in self.moves

    @property
    def draws(self) -> tuple[tuple[int, tuple[Card, ...]], ...]:
        """Each seat that drew after the bout, with its cards, in the order drawn."""
        stock, hands = self.positions[0].stock, self.positions[-1].hands
        seats = self.attacker, 1 - self.attacker
        return tuple((seat, drawn) for seat in seats if (drawn := tuple(card for card in stock if card in hands[seat])))

    def _played(self, *, as_defence: bool) -> tuple[Card, ...]:
        turns = zip(self.positions, self.moves, strict=False)
        return tuple(move.card for before, move in turns if move.card and is_defence(before, move) == as_defence)


def is_defence(position: Position, move: Move) -> bool:
    """Whether a legal move beats a card."""
    return position.to_move != position.attacker and move.card is not None and not move.is_transfer


class Turn(NamedTuple):
    """A move, with the position that it was made in and its index in `Game.moves`."""

    position: Position
    move: Move
    moves_before: int


class Game:
    """The moves played from a position. Unlike a `Position` it changes, and it knows when one has come round again."""

    def __init__(self, position: Position, open_hands: bool = False) -> None:
        start = game_of(position)
        self._open_hands = bool(open_hands)
        self._positions = [position]
        self._moves: list[Move] = []
        self._occurrences = Counter([start.arguments()])
        self._seen = [0]  # for each position, the cards that have lain face up before it

    @property
    def open_hands(self) -> bool:
        """Whether the players see both hands and the order of the stock."""
        return self._open_hands

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def bouts(self) -> tuple[Bout, ...]:
        """The moves by bout. The last may not be over."""
        positions, moves = tuple(self._positions), self.moves
        ends = [end for end in range(1, len(positions)) if not positions[end].attacks or end == len(moves)]
        spans = itertools.pairwise([0, *ends])
        return tuple(Bout(positions[start : end + 1], moves[start:end]) for start, end in spans)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has. The third time that a position occurs between bouts is a draw."""
        if self._times_between_bouts(self.position) >= _OCCURRENCES_THAT_DRAW:
            return Outcome.DRAW
        return self.position.outcome

    @property
    def seen_twice(self) -> frozenset[Position]:
        """The positions that would draw the game by occurring once more, and that still can."""
        now = stage_of(self.position)
        recent = itertools.takewhile(lambda each: stage_of(each) == now, reversed(self._positions))
        return frozenset(each for each in recent if self._times_between_bouts(each) == _OCCURRENCES_THAT_DRAW - 1)

    def turns(self, seat: int) -> tuple[Turn, ...]:
        """The moves that the seat has made."""
        _check_seat(seat)
        played = enumerate(zip(self._positions, self._moves, strict=False))
        return tuple(Turn(position, move, index) for index, (position, move) in played if position.to_move == seat)

    def view(self, seat: int) -> View:
        """All that the seat knows. Cards that were not in the starting position are discards, and known as such."""
        _check_seat(seat)
        unseen = b"" if self._open_hands else self.position._game.unseen(seat, self._seen[-1])
        return seen_from(self.position, seat, unseen)

    def play(self, move: Move | Card | str, cards: str = "en") -> None:
        """Make a move. An illegal one raises `IllegalMoveError`, which says why."""
        if self.outcome:
            raise IllegalMoveError("the game is over")
        after = self.position.play(move, cards)
        move = move if isinstance(move, Move) else Move(move, cards)
        self._seen.append(self._seen[-1] | self.position._game.face_up(move._number))
        self._moves.append(move)
        self._positions.append(after)
        self._occurrences[after._game.arguments()] += 1

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self._moves:
            raise IllegalMoveError("there is no move to undo")
        self._occurrences[self._positions.pop()._game.arguments()] -= 1
        self._seen.pop()
        return self._moves.pop()

    def copy(self) -> Self:
        game = object.__new__(type(self))
        vars(game).update(vars(self), **{name: getattr(self, name).copy() for name in _HISTORY})
        return game

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """The history holds only immutable values, so just the attributes that a user has added are copied in depth."""
        game = memo[id(self)] = self.copy()
        vars(game).update({name: deepcopy(value, memo) for name, value in vars(self).items() if name not in _HISTORY})
        return game

    def svg(self, cards: str = "en") -> str:
        """A picture of the position, with both hands open."""
        return self.position._picture(self.position.hands, 0, self.outcome, cards)

    _repr_svg_ = svg

    def text(self, cards: str = "en") -> str:
        """The game's record, as `parse_game` reads it."""
        lines = [
            f"Durak game, version {VERSION}",
            f"rules {self.start.rules}",
            f"cards {cards}",
            f"hands {'open' if self._open_hands else 'hidden'}",
            f"deal {self.start.text(cards=cards)}",
        ]
        for number, bout in enumerate(self.bouts, 1):
            lines.append(f"{number:>2}. {_moves_text(bout, cards):<42} {_LEADS[bout.leader]}")
        return "\n".join([*lines, _ENDINGS[self.outcome]] if self.outcome else lines)

    def __str__(self) -> str:
        return self.text()

    def __reduce__(self) -> tuple[type["Game"], tuple[Position, bool], tuple[Move, ...]]:
        return Game, (self.start, self._open_hands), self.moves

    def __setstate__(self, moves: tuple[Move, ...]) -> None:
        for move in moves:
            self.play(move)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.start, self._moves, self._open_hands) == (other.start, other._moves, other._open_hands)

    def __repr__(self) -> str:
        return f"<Game at {self.position.text()!r} under {self.start.rules}, after {len(self._moves)} moves>"

    def _times_between_bouts(self, position: Position) -> int:
        return 0 if position.attacks else self._occurrences[position._game.arguments()]


def stage_of(position: Position) -> tuple[int, int]:
    """This changes for good with each card that is drawn or discarded, so a position recurs only within its stage."""
    return len(position.stock), sum(map(len, (*position.hands, position.attacks, position.defences)))


def _check_seat(seat: int) -> None:
    if seat not in (0, 1):
        raise ValueError(f"the seat must be 0 or 1, not {seat!r}")


def _moves_text(bout: Bout, cards: str) -> str:
    """The moves in order. A card that beats the one just before it follows a slash; others follow the word `beat`."""
    text, was_defence = "", False
    for count, (position, move) in enumerate(zip(bout.positions, bout.moves, strict=False), 1):
        if position.adding and move == "done" and count < len(bout.moves):
            continue  # the defender's reply says as much
        defends = is_defence(position, move)
        if not defends or was_defence:
            text += " "
        else:
            text += "/" if text and len(position.attacks) == len(position.defences) + 1 else " beat "
        text += move.text(cards)
        was_defence = defends
    return text.lstrip()
