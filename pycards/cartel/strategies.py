"""The computer's strategies. Each chooses a move without making it, or raises `IllegalMoveError` after the end."""

from collections.abc import Callable
from random import Random

from pycards.cartel.game import Game, Move, Piece, move_from_kernel

Strategy = Callable[[Game, Random], Move]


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
    return move_from_kernel(*game._board.greedy_move())
