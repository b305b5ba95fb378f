"""Positions to rows, and back."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from pycards.durak.arrays.blocks import BLOCK, Int8s, checked_shape, games_in
from pycards.durak.arrays.layout import WIDTH
from pycards.durak.kernel import Game, Games
from pycards.durak.position import Position, game_of
from pycards.durak.rules import Rules, checked
from pycards.errors import InputError


def encode(positions: Iterable[Position]) -> Int8s:
    """A row for each position, with no card in a hand marked as seen. A row holds no rules, so all must share them."""
    games, rows = _games_of(positions), bytearray()
    while block := list(itertools.islice(games, BLOCK)):
        rows += Games(block).rows()
    return np.frombuffer(rows, np.int8).reshape(-1, WIDTH)


def decode(states: ArrayLike, rules: Rules | str) -> list[Position]:
    rules = checked(rules)
    return [Position._of(game, rules) for games in games_in(checked_shape(states), rules) for game in games]


def _games_of(positions: Iterable[Position]) -> Iterator[Game]:
    rules = None
    for row, position in enumerate(positions):
        if not isinstance(position, Position):
            raise TypeError(f"row {row}: expected a Position, as from durak.parse, not {type(position).__name__}")
        rules = rules or position.rules
        if position.rules is not rules and position.rules != rules:
            raise InputError(f"row {row}: its rules are {position.rules}, but those of row 0 are {rules}")
        yield game_of(position)
