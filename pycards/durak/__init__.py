"""Durak: positions and who wins them with perfect play, and games with open or hidden hands."""

import importlib
import sys
from typing import TYPE_CHECKING

from pycards.durak.batch import solve_many
from pycards.durak.cards import Card, Move, Suit
from pycards.durak.deals import random_deals
from pycards.durak.files.reader import Entry, parse, read, read_entries
from pycards.durak.kernel import KERNEL
from pycards.durak.players.open_hand import Choice, choose_move
from pycards.durak.position import Outcome, Position
from pycards.durak.rules import DURNIUS, PEREVODNOY, PODKIDNOY, Rules
from pycards.durak.solver import Solution, analyse, best_line, solve

if TYPE_CHECKING:
    from pycards.durak.bouts import Bout
    from pycards.durak.files.game_reader import parse_game, read_game
    from pycards.durak.files.view_reader import read_views
    from pycards.durak.game import Game, Turn
    from pycards.durak.players.advice import Estimate, advise
    from pycards.durak.players.bot import Bot
    from pycards.durak.players.matches import match
    from pycards.durak.players.review import Verdict, review
    from pycards.durak.players.score import MatchResult
    from pycards.durak.players.simple import lowest_card, random_move
    from pycards.durak.view import View, parse_view
else:
    # Solving needs none of these, so each is imported when first used.
    _MODULE_OF = {
        "Bout": "bouts",
        "parse_game": "files.game_reader",
        "read_game": "files.game_reader",
        "read_views": "files.view_reader",
        "Game": "game",
        "Turn": "game",
        "advise": "players.advice",
        "Estimate": "players.advice",
        "Bot": "players.bot",
        "match": "players.matches",
        "review": "players.review",
        "Verdict": "players.review",
        "MatchResult": "players.score",
        "lowest_card": "players.simple",
        "random_move": "players.simple",
        "View": "view",
        "parse_view": "view",
    }

    def __getattr__(name: str) -> object:
        if name in ("arrays", "pettingzoo"):  # these need an extra, so `__all__` and `dir` leave them out
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "DURNIUS",
    "KERNEL",
    "PEREVODNOY",
    "PODKIDNOY",
    "Bot",
    "Bout",
    "Card",
    "Choice",
    "Entry",
    "Estimate",
    "Game",
    "MatchResult",
    "Move",
    "Outcome",
    "Position",
    "Rules",
    "Solution",
    "Suit",
    "Turn",
    "Verdict",
    "View",
    "advise",
    "analyse",
    "best_line",
    "choose_move",
    "lowest_card",
    "match",
    "parse",
    "parse_game",
    "parse_view",
    "random_deals",
    "random_move",
    "read",
    "read_entries",
    "read_game",
    "read_views",
    "review",
    "solve",
    "solve_many",
]

# A pickle names its class's module, so the modules that have moved answer to their old names too.
sys.modules[f"{__name__}.player"] = sys.modules[Choice.__module__]
sys.modules[f"{__name__}.reader"] = sys.modules[Entry.__module__]
