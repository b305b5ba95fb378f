"""Cartel, a board game: drug barons place dealers and call the police on one another."""

from pycards import pickles
from pycards.cartel.game import Cell, Game, Move, Piece
from pycards.cartel.strategies import Strategy, first_free, greedy, random_free

# How the computer plays in the console game. This line is the only switch.
DEFAULT_STRATEGY: Strategy = greedy

__all__ = ["DEFAULT_STRATEGY", "Cell", "Game", "Move", "Piece", "Strategy", "first_free", "greedy", "random_free"]

pickles.publish(__name__)
