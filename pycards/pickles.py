"""Keeps stored pickles loading. A pickle finds a class or a function by its module's name, and modules move."""

import sys
from collections.abc import Callable
from types import FunctionType, ModuleType

# For each package, the modules in which pickles of 0.1 and 0.2 look for its public names.
_FORMER_PLACES = {
    "pycards.cartel": {"game": "Cell Game Move Piece", "strategies": "first_free greedy random_free"},
    "pycards.juch": {"generator": "random_games", "referee": "Cheat Report Trick check reports verdicts"},
    "pycards.durak": {
        "batch.scheduling": "solve_many",
        "bouts": "Bout",
        "files.game_reader": "parse_game read_game",
        "files.reader": "Entry parse read read_entries",
        "files.view_reader": "read_views",
        "player": "Choice choose_move",
        "players.advice": "Estimate advise",
        "players.bot": "Bot",
        "players.matches": "match",
        "players.open_hand": "Choice choose_move",
        "players.review": "Verdict review",
        "players.score": "MatchResult",
        "players.simple": "lowest_card random_move",
        "position": "Outcome",
        "reader": "Entry parse read read_entries",
        "view": "parse_view",
    },
}
# Those pickles hold these modules' values as text, which they give to a function `_unpickle` there.
_FORMER_READERS = {"pycards.durak": {"game": "parse_game", "position": "parse", "view": "parse_view"}}


def publish(name: str) -> None:
    """Make new pickles name this package, which will not move, and let those of earlier releases find their way."""
    public = {each: value for each, value in vars(sys.modules[name]).items() if each in sys.modules[name].__all__}
    for value in public.values():
        if isinstance(value, type | FunctionType):
            value.__module__ = name
    for module, names in _FORMER_PLACES[name].items():
        vars(_module(f"{name}.{module}")).update({each: public[each] for each in names.split()})
    for module, reader in _FORMER_READERS.get(name, {}).items():
        vars(_module(f"{name}.{module}"))["_unpickle"] = _in_english(public[reader])


def _module(name: str) -> ModuleType:
    """The module, or an empty one in its place. An import needs one for each part of the name."""
    if name not in sys.modules:
        _module(name.rpartition(".")[0])
        sys.modules[name] = ModuleType(name)
    return sys.modules[name]


def _in_english(read: Callable[..., object]) -> Callable[..., object]:
    """A game's record names its own rules and notation."""
    return lambda text, rules=None: read(text) if rules is None else read(text, rules, "en")
