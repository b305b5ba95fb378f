"""Random games, for those who set the contest's tests."""

import operator
import random
from collections.abc import Iterator

from pycards import _juch
from pycards.errors import InputError
from pycards.juch import notation


def random_games(count: int, seed: int | None = None, cheats: float = 0.5) -> Iterator[str]:
    """Played games as text, lazily. Each has a cheat, or several, with the probability `cheats`.

    A seed gives the same games on every platform.
    """
    if operator.index(count) < 0:
        raise InputError("the number of games cannot be negative")
    if not 0 <= cheats <= 1:
        raise InputError("the share of games with a cheat must be from 0 to 1")
    chance = random.Random(seed)
    games = (_juch.random_game(chance.getrandbits(64), chance.random() < cheats) for _ in range(count))
    return (" ".join(notation.names(game)) for game in games)
