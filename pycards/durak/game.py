"""A game in progress, with its history."""

import itertools
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pycards.durak.bouts import Bout, bouts_in
from pycards.durak.cards import Card, Move
from pycards.durak.files.game_writer import record_text
from pycards.durak.position import Outcome, Position, game_of
from pycards.durak.view import View, seen_from
from pycards.errors import IllegalMoveError

_OCCURRENCES_THAT_DRAW = 3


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
        # For each position, the numbers of the cards that have lain face up.
        self._shown = [frozenset(start.stock()[-1:] + start.attacks() + start.defences())]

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
        return tuple(bouts_in(self._positions, self._moves))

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
        return View.of(self.position, seat) if self._open_hands else seen_from(self.position, seat, self._shown[-1])

    def play(self, move: Move | Card | str, cards: str = "en") -> None:
        """Make a move. An illegal one raises `IllegalMoveError`, which says why."""
        if self.outcome:
            raise IllegalMoveError("the game is over")
        after = self.position.play(move, cards)
        move = move if isinstance(move, Move) else Move(move, cards)
        self._moves.append(move)
        self._positions.append(after)
        self._occurrences[after._game.arguments()] += 1
        self._shown.append(self._shown[-1] | {card._number} if (card := move.card) else self._shown[-1])

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self._moves:
            raise IllegalMoveError("there is no move to undo")
        self._occurrences[self._positions.pop()._game.arguments()] -= 1
        self._shown.pop()
        return self._moves.pop()

    def copy(self) -> "Game":
        game = Game(self.start, self._open_hands)
        game._positions, game._moves = self._positions.copy(), self._moves.copy()
        game._occurrences, game._shown = self._occurrences.copy(), self._shown.copy()
        return game

    __copy__ = copy

    def svg(self, cards: str = "en") -> str:
        """A picture of the position, with both hands open."""
        from pycards.durak.pictures.table import position_picture

        return position_picture(self.position, cards, self.outcome)

    _repr_svg_ = svg

    def text(self, cards: str = "en") -> str:
        """The game's record, as `parse_game` reads it."""
        return record_text(self.start, self._open_hands, self.bouts, self.outcome, cards)

    def __str__(self) -> str:
        return self.text()

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str]]:
        return _unpickle, (self.text(),)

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


def _unpickle(record: str) -> Game:
    """Stored pickles call this by name."""
    from pycards.durak.files.game_reader import parse_game  # which imports this module

    return parse_game(record)
