"""A game in progress, with its history."""

from pycards.durak.cards import Card, Move
from pycards.durak.position import Outcome, Position, game_of
from pycards.errors import IllegalMoveError

_OCCURRENCES_THAT_DRAW = 3


class Game:
    """The moves played from a position. Unlike a `Position` it changes, and it knows when one has come round again."""

    def __init__(self, position: Position) -> None:
        game_of(position)
        self._positions = [position]
        self._moves: list[Move] = []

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
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has. The third time that a position occurs between bouts is a draw."""
        position = self.position
        if not position.attacks and self._positions.count(position) >= _OCCURRENCES_THAT_DRAW:
            return Outcome.DRAW
        return position.outcome

    def play(self, move: Move | Card | str, cards: str = "en") -> None:
        """Make a move. An illegal one raises `IllegalMoveError`, which says why."""
        if self.outcome:
            raise IllegalMoveError("the game is over")
        after = self.position.play(move, cards)
        self._moves.append(move if isinstance(move, Move) else Move(move, cards))
        self._positions.append(after)

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        if not self._moves:
            raise IllegalMoveError("there is no move to undo")
        self._positions.pop()
        return self._moves.pop()

    def copy(self) -> "Game":
        game = Game(self.start)
        game._positions, game._moves = self._positions.copy(), self._moves.copy()
        return game

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.start, self._moves) == (other.start, other._moves)

    def __repr__(self) -> str:
        return f"<Game at {self.position.text()!r} under {self.start.rules}, after {len(self._moves)} moves>"
