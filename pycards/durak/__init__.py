"""Open-hand Durak: positions, and who wins them with perfect play."""

import sys

from pycards.durak.batch import solve_many
from pycards.durak.cards import Card, Move, Suit
from pycards.durak.deals import random_deals
from pycards.durak.files.reader import Entry, parse, read, read_entries
from pycards.durak.game import Game
from pycards.durak.kernel import KERNEL
from pycards.durak.players.open_hand import Choice, choose_move
from pycards.durak.position import Outcome, Position
from pycards.durak.rules import DURNIUS, PEREVODNOY, PODKIDNOY, Rules
from pycards.durak.solver import Solution, analyse, best_line, solve
from pycards.durak.view import View, parse_view

__all__ = [
    "DURNIUS",
    "KERNEL",
    "PEREVODNOY",
    "PODKIDNOY",
    "Card",
    "Choice",
    "Entry",
    "Game",
    "Move",
    "Outcome",
    "Position",
    "Rules",
    "Solution",
    "Suit",
    "View",
    "analyse",
    "best_line",
    "choose_move",
    "parse",
    "parse_view",
    "random_deals",
    "read",
    "read_entries",
    "solve",
    "solve_many",
]

# A pickle names its class's module, so the modules that have moved answer to their old names too.
sys.modules[f"{__name__}.player"] = sys.modules[Choice.__module__]
sys.modules[f"{__name__}.reader"] = sys.modules[Entry.__module__]
