"""Cartel, a board game: drug barons place dealers and call the police on one another.

Players, rows and columns count from 0.
"""

import copy
import enum
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, Self

from pycards import pickles
from pycards._cartel import Board
from pycards.cartel.picture import svg_of

__all__ = [
    "DEFAULT_STRATEGY",
    "Cell",
    "Game",
    "Move",
    "Piece",
    "Strategy",
    "first_free",
    "greedy",
    "look_ahead",
    "random_free",
]

_Saved = tuple[tuple[int, int, int, int], list[tuple[bool, int, int]], *tuple[dict[str, object], ...]]

# A picture of more takes seconds and megabytes, so it waits to be asked for.
_MOST_CELLS_IN_NOTEBOOK = 10_000


class Piece(enum.Enum):
    DEALER = "dealer"
    POLICE = "police"

    def __repr__(self) -> str:
        return f"Piece.{self.name}"


class Move(NamedTuple):
    piece: Piece
    row: int
    column: int


class Cell(NamedTuple):
    piece: Piece | None
    owner: int | None  # None unless the piece is a dealer
    sellers: int  # the number of dealers who sell here
    police: int  # the number of policemen in this row and column
    barons: frozenset[int]  # whose those sellers are


class Game:
    """A game in progress. Without a `target`, the money to win suits the board and the number of players."""

    def __init__(self, rows: int = 8, columns: int = 8, players: int = 2, target: int | None = None) -> None:
        self._board = Board(rows, columns, players, target)

    @property
    def rows(self) -> int:
        return self._board.settings()[0]

    @property
    def columns(self) -> int:
        return self._board.settings()[1]

    @property
    def players(self) -> int:
        return self._board.settings()[2]

    @property
    def target(self) -> int:
        return self._board.settings()[3]

    @property
    def to_move(self) -> int:
        return self._board.to_move()

    @property
    def incomes(self) -> tuple[int, ...]:
        """Each player's sales less fines, as they would be paid now."""
        return self._board.incomes()

    @property
    def money(self) -> tuple[int, ...]:
        return self._board.money()

    @property
    def winners(self) -> tuple[int, ...]:
        """The richest players once the game is over; empty until then."""
        return self._board.winners()

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, from the first."""
        return tuple(_move(*move) for move in self._board.moves())

    def cell(self, row: int, column: int) -> Cell:
        """What is on a cell, and what reaches it. One off the board raises `IndexError`."""
        is_police, owner, police, sellers = self._board.cell(row, column)
        piece = Piece.POLICE if is_police else None if owner is None else Piece.DEALER
        return Cell(piece, owner, len(sellers), police, frozenset(sellers))

    def free_cells(self) -> list[tuple[int, int]]:
        """The row and column of each free cell, row by row."""
        return self._board.free_cells()

    def play(self, move: Move) -> None:
        """Make the move for the player whose turn it is. `IllegalMoveError` leaves the game as it was."""
        if not (isinstance(move, Move) and isinstance(move.piece, Piece)):
            raise TypeError("expected a Move of a Piece")
        self._board.play(move.piece is Piece.POLICE, move.row, move.column)

    def undo(self) -> None:
        """Take back the last move, and any payment that it brought. With none to undo, raises `IllegalMoveError`."""
        self._board.undo()

    def copy(self) -> Self:
        return copy.copy(self)

    def svg(self, marks: Sequence[str] | None = None) -> str:
        """A picture of the board and the accounts. `marks` has one for each player, such as "XO"."""
        return svg_of(self.copy()._board, marks)  # another thread may be playing

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.rows * self.columns <= _MOST_CELLS_IN_NOTEBOOK else None

    def __repr__(self) -> str:
        rows, columns, players, target = self._board.settings()
        return f"<Game {rows=} {columns=} {players=} {target=} moves={len(self._board.moves())}>"

    def __getstate__(self) -> _Saved:
        added = {name: value for name, value in vars(self).items() if name != "_board"}  # by a user
        return self._board.settings(), self._board.moves(), *([added] if added else [])

    def __setstate__(self, saved: _Saved) -> None:
        # Playing the moves again means that no pickle can hold a board that the rules do not allow.
        settings, moves, *added = saved
        board = Board(*settings)
        for move in moves:
            board.play(*move)
        vars(self).update(*added, _board=board)


def _move(is_police: bool, row: int, column: int) -> Move:
    return Move(Piece.POLICE if is_police else Piece.DEALER, row, column)


Strategy = Callable[[Game, Random], Move]
"""It chooses a move without making it, or raises `IllegalMoveError` after the end."""


def first_free(game: Game, chance: Random) -> Move:
    """A dealer on the first free cell, row by row."""
    return Move(Piece.DEALER, *game._board.first_free_cell())


def random_free(game: Game, chance: Random) -> Move:
    """Either piece on any free cell, all equally likely."""
    row, column = game._board.random_free_cell(chance.randrange)
    return Move(Piece.DEALER if chance.random() < 0.5 else Piece.POLICE, row, column)


def greedy(game: Game, chance: Random) -> Move:
    """The move that most raises the mover's income above the mean of the rivals'.

    Among equals it takes the greater gain for the mover, then the earlier cell, then the dealer.
    """
    return _move(*game._board.greedy_move())


def look_ahead(game: Game, chance: Random) -> Move:
    """The move that a short search finds best for winning. Chance only chooses among equals.

    It is perfect with two players and up to 8 free cells. The larger the board, the nearer it is to greedy.
    """
    return _move(*chance.choice(game._board.look_ahead_moves()))


# How the computer plays in the console game. This line is the only switch.
DEFAULT_STRATEGY: Strategy = look_ahead

pickles.publish(__name__)
