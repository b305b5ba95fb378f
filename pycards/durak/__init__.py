"""Durak: positions and who wins them with perfect play, and games with open or hidden hands."""

import importlib
from typing import TYPE_CHECKING

from pycards import pickles
from pycards.durak.batch.pool import solve_many
from pycards.durak.bout import Bout
from pycards.durak.cards import Card, Move, Suit
from pycards.durak.deals import random_deals
from pycards.durak.game import Game, Turn
from pycards.durak.history import Event
from pycards.durak.io.positions import Entry, parse, parse_view, read, read_entries, read_views
from pycards.durak.io.records import parse_game, read_game
from pycards.durak.kernel import KERNEL
from pycards.durak.play.advice import Estimate, advise
from pycards.durak.play.match import MatchResult, match
from pycards.durak.play.players import Bot, Choice, choose_move, lowest_card, random_move
from pycards.durak.play.review import Review, Verdict, review
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, PEREVODNOY, PODKIDNOY, Outcome, Rules
from pycards.durak.solver import Solution, Solver, analyse, best_line, prove, solve
from pycards.durak.view import View

if TYPE_CHECKING:
    from pycards.durak.strategy import Strategy, parse_strategy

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
    "Event",
    "Game",
    "MatchResult",
    "Move",
    "Outcome",
    "Position",
    "Review",
    "Rules",
    "Solution",
    "Solver",
    "Strategy",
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
    "parse_strategy",
    "parse_view",
    "prove",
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

pickles.publish(__name__)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported when first used: two modules need an extra, and `solve` has no start-up time to spare."""
        if name in ("arrays", "pettingzoo"):
            return importlib.import_module(f"{__name__}.{name}")
        if name in ("Strategy", "parse_strategy"):
            return getattr(importlib.import_module(f"{__name__}.strategy"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
