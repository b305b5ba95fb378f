"""Many games of Durak as one NumPy array, a row for each. docs/arrays.md gives the layout."""

from pycards.extras import needs_extra

with needs_extra("numpy", __name__):
    from pycards.durak.arrays.deals import random_deals
    from pycards.durak.arrays.observations import PLANES, planes, view_planes
    from pycards.durak.arrays.rows import decode, encode
    from pycards.durak.arrays.solving import analyse, solve
    from pycards.durak.arrays.stepping import legal_moves, outcomes, play, play_randomly, random_moves, step, to_move
from pycards.durak.cards import MOVES

__all__ = [
    "MOVES",
    "PLANES",
    "analyse",
    "decode",
    "encode",
    "legal_moves",
    "outcomes",
    "planes",
    "play",
    "play_randomly",
    "random_deals",
    "random_moves",
    "solve",
    "step",
    "to_move",
    "view_planes",
]
