"""Plays moves in every row."""

import operator
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycards import _durak_arrays as kernel
from pycards.durak.arrays.blocks import Int8s, Integers, blocks, checked_shape, explained, one_for_each, slices
from pycards.durak.arrays.layout import WIDTH
from pycards.durak.cards import MOVES
from pycards.durak.rules import Rules, checked, switches
from pycards.errors import IllegalMoveError, InputError

Seed = int | np.random.Generator | None

_NO_LIMIT = 2**64 - 1


def outcomes(states: ArrayLike, rules: Rules | str) -> Int8s:
    """How each game has ended: 0 and 1 are the winning seat, 2 a draw, and 3 a game that is not over."""
    return _gathered(kernel.outcomes, states, rules)


def to_move(states: ArrayLike, rules: Rules | str) -> Int8s:
    """The seat to move in each game."""
    return _gathered(kernel.movers, states, rules)


def legal_moves(states: ArrayLike, rules: Rules | str) -> NDArray[np.bool_]:
    """A column for each of `MOVES`. A finished game has no legal move."""
    return _gathered(kernel.masks, states, rules, len(MOVES)).view(np.bool_)


def play(states: ArrayLike, actions: ArrayLike, rules: Rules | str) -> Int8s:
    """New rows, after `MOVES[actions[i]]` in each game. A finished game stays as it is, whatever its action.

    An illegal action raises `IllegalMoveError`, which names the row and says why.
    """
    return _played(kernel.next_rows, checked_shape(states), actions, rules)


def step(states: ArrayLike, actions: ArrayLike, rules: Rules | str) -> tuple[Int8s, NDArray[np.bool_]]:
    """What `play` gives, and the `legal_moves` of that. It is faster than the two, which each check every row."""
    states = checked_shape(states)
    mask = np.empty((len(states), len(MOVES)), np.bool_)
    return _played(kernel.next_rows_and_masks, states, actions, rules, mask), mask


def play_randomly(states: ArrayLike, rules: Rules | str, moves: int | None = None, seed: Seed = None) -> Int8s:
    """New rows, after that many random moves in each game, or by default at its end."""
    if moves is not None and operator.index(moves) < 0:
        raise ValueError(f"moves must be 0 or more, not {moves}")
    rng = np.random.default_rng(seed)

    def walk(rows: memoryview, bits: int, out: memoryview) -> None:
        walks = np.full((len(rows), 2), _NO_LIMIT if moves is None else min(moves, _NO_LIMIT), np.uint64)
        walks[:, 0] = rng.integers(2**64, size=len(rows), dtype=np.uint64)  # each game's own seed
        kernel.later_rows(rows, bits, walks.data, out)

    return _gathered(walk, states, rules, WIDTH)


def random_moves(mask: ArrayLike, seed: Seed = None) -> Int8s:
    """For each row, one of its true columns, all equally likely; -1 if it has none."""
    mask, rng = np.asarray(mask), np.random.default_rng(seed)
    if mask.dtype != np.bool_:
        raise TypeError(f"the mask must be an array of bool, not of {mask.dtype}")
    if mask.ndim != 2 or mask.shape[1] != len(MOVES):
        raise InputError(f"the mask must have the shape (n, {len(MOVES)}), not {mask.shape}")
    actions, draws = np.empty(len(mask), np.int8), rng.integers(2**32, size=len(mask), dtype=np.uint32)
    for where in slices(len(mask)):
        kernel.choices(np.ascontiguousarray(mask[where]).data, draws[where].data, actions[where].data)
    return actions


def _played(
    function: Callable[..., None], states: Integers, actions: ArrayLike, rules: Rules | str, *more: NDArray[np.bool_]
) -> Int8s:
    """The rows that a function of the kernel writes after the actions. It may fill more arrays as it goes."""
    bits = switches(checked(rules))
    actions = one_for_each(actions, "actions", states)
    after = np.empty(states.shape, np.int8)
    for where, rows in blocks(states):
        try:
            function(rows, bits, _narrowed(actions[where]).data, after[where].data, *(out[where].data for out in more))
        except kernel.Refusal as refusal:
            outcomes(states[: where.start + refusal.row + 1], rules)  # the fault may be the row's own
            raise IllegalMoveError(explained(refusal, where)) from None
    return after


def _narrowed(actions: Integers) -> Int8s:
    if actions.dtype != np.int8:  # some numbers that are no move's would wrap round to one
        actions = np.where((actions >= 0) & (actions < len(MOVES)), actions, len(MOVES))
    return np.ascontiguousarray(actions, np.int8)


def _gathered(
    function: Callable[[memoryview, int, memoryview], None], states: ArrayLike, rules: Rules | str, *shape: int
) -> Int8s:
    """What a function of the kernel writes, with that shape for each row."""
    states, bits = checked_shape(states), switches(checked(rules))
    out = np.empty((len(states), *shape), np.int8)
    for where, rows in blocks(states):
        try:
            function(rows, bits, out[where].data)
        except kernel.Refusal as refusal:
            raise InputError(explained(refusal, where)) from None
    return out
