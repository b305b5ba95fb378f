"""Finds a player by its name, or as `module:function`."""

import functools
import importlib
import operator
import os
import random
import sys
from collections.abc import Callable

from pycards import durak
from pycards.text import quote

Player = Callable[[durak.View, random.Random], durak.Move]


class NamedPlayer:
    """Only its name goes to another process, which finds the player again. So the player need not be picklable."""

    def __init__(self, name: str) -> None:
        """Raises a `ValueError` if there is no such player."""
        _find(name)
        self.name = name

    def __call__(self, view: durak.View, rng: random.Random) -> durak.Move:
        return _find(self.name)(view, rng)

    def __repr__(self) -> str:
        return self.name


def _built_in() -> dict[str, Player]:
    levels = {level: durak.Bot(level) for level in durak.Bot.LEVELS}
    return {"bot": durak.Bot(), **levels, "lowest": durak.lowest_card, "random": durak.random_move}


@functools.cache
def _find(name: str) -> Player:
    if player := _built_in().get(name):
        return player
    module, _, function = name.rpartition(":")
    if not (module and function):
        raise ValueError(f"a player is {', '.join(_built_in())} or module:function, not {quote(name)}")
    if "/" in module or os.sep in module:
        raise ValueError(f"give the module's name, not its path, and run this in its directory: {quote(module, 60)}")
    if "" not in sys.path:
        sys.path.insert(0, "")  # the current directory, as for `python -m`
    try:
        found: Player = operator.attrgetter(function)(importlib.import_module(module.removesuffix(".py")))
    except (Exception, SystemExit) as error:  # the module is the user's, and may fail in any way
        raise ValueError(f"{name} cannot be loaded: {type(error).__name__}: {error}") from None
    if not callable(found):
        raise ValueError(f"{name} is not a function")
    return found
