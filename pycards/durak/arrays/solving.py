"""Solves every row, through the same batch as `solve_many`."""

import contextlib

import numpy as np
from numpy.typing import ArrayLike

from pycards.durak.arrays.blocks import Int8s, checked_shape, games_in
from pycards.durak.batch.pool import solve_blocks
from pycards.durak.cards import MOVES
from pycards.durak.kernel import Answers
from pycards.durak.rules import Rules


def solve(
    states: ArrayLike,
    rules: Rules | str,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
) -> Int8s:
    """Who wins each game with perfect play: 0 and 1 are the winning seat, 2 a draw, and 3 unknown within the limits.

    `jobs` and the limits are those of `durak.solve_many`.
    """
    return _solved(states, rules, jobs, time_limit, memory_mb, node_limit, all_moves=False)


def analyse(
    states: ArrayLike,
    rules: Rules | str,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
) -> Int8s:
    """Like `solve`, with a column for the outcome after each of `MOVES`, and -1 for an illegal move."""
    return _solved(states, rules, jobs, time_limit, memory_mb, node_limit, all_moves=True)


def _solved(
    states: ArrayLike,
    rules: Rules | str,
    jobs: int | None,
    time_limit: float | None,
    memory_mb: float | None,
    node_limit: int | None,
    *,
    all_moves: bool,
) -> Int8s:
    states = checked_shape(states)
    blocks = games_in(states, rules)
    batch = solve_blocks(blocks, jobs, None, time_limit, memory_mb, all_moves=all_moves, node_limit=node_limit)
    for _ in games_in(states, rules):
        pass  # a bad row is refused now, not after hours of search

    shape, bytes_of = ((len(MOVES),), Answers.move_outcomes) if all_moves else ((), Answers.outcomes)
    found, done = np.empty((len(states), *shape), np.int8), 0
    with contextlib.closing(batch):
        for answers in batch:
            found[done : done + len(answers)] = np.frombuffer(bytes_of(answers), np.int8).reshape(-1, *shape)
            done += len(answers)
    return found
