"""Solves one position at a time, in the calling thread and any that it is given to help."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass

from pycards.durak.batch import resources
from pycards.durak.cards import MOVES, Move
from pycards.durak.kernel import Monitor, Solver
from pycards.durak.position import OUTCOMES, Outcome, Position, game_of

KernelAnswer = tuple[int, int, int, float, list[tuple[int, int]] | None]

_this_thread = threading.local()


class OutOfRoomError(TimeoutError):
    """The limit that was reached is that of the memory."""


@dataclass(frozen=True, slots=True)
class Solution:
    position: Position
    outcome: Outcome
    best_move: Move | None
    """A move that keeps the outcome. None if the game is over or the outcome is unknown.

    With transfers, such moves alone may go round in a circle; those of `best_line` and `choose_move` do not.
    """
    nodes: int
    seconds: float
    moves: tuple[tuple[Move, Outcome], ...] = ()
    """Each legal move with its outcome, if `all_moves` was asked for."""


def solve(
    position: Position,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
    threads: int | None = 1,
) -> Solution:
    """Who wins with perfect play. Past `time_limit` seconds or `node_limit` nodes it is UNKNOWN, never a guess.

    `memory_mb` bounds the table, by default at 256. An outcome that is found does not depend on it.

    A long search is shared by so many `threads`, or with None by one on each usable core. The outcome is the same, but
    the move and the count of nodes may vary. A search with a `node_limit` stays on one thread, to be repeatable.
    """
    seconds, nodes = resources.seconds_allowed(time_limit), resources.nodes_allowed(node_limit)
    with thread_solver(resources.table_bytes(memory_mb), threads) as solver:
        (answer,) = solver.solve([game_of(position)], seconds, node_limit=nodes)
    return solution_from(position, answer)


def analyse(
    position: Position,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
    threads: int | None = 1,
) -> dict[Move, Outcome]:
    """The outcome after each legal move. The moves share one table and the limits.

    Like `best_line`, it builds on this thread's last search if that was of the same position, unless it is given a
    `node_limit`.
    """
    seconds, nodes = resources.seconds_allowed(time_limit), resources.nodes_allowed(node_limit)
    with thread_solver(resources.table_bytes(memory_mb), threads) as solver:
        return dict(_move_outcomes(solver.analyse(game_of(position), seconds, nodes)))


def best_line(
    position: Position,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
    threads: int | None = 1,
) -> tuple[Move, ...]:
    """Moves that keep the outcome, to the end of the game. Raises `TimeoutError` if a limit is reached first.

    The line of a draw may be endless, and then stops when a position comes round again.
    """
    seconds, nodes = resources.seconds_allowed(time_limit), resources.nodes_allowed(node_limit)
    with thread_solver(resources.table_bytes(memory_mb), threads) as solver:
        line = solver.best_line(game_of(position), seconds, nodes)
        if line is None and solver.out_of_room:
            raise OutOfRoomError("no line of perfect play was found in the memory allowed")
    if line is None:
        limits = [f"{seconds:g} s"] * (time_limit is not None) + [f"{nodes:,} nodes"] * (node_limit is not None)
        raise TimeoutError(f"no line of perfect play was found in {' or '.join(limits) or 'the memory allowed'}")
    return tuple(MOVES[move] for move in line)


def first_of_best_line(
    position: Position, time_limit: float | None, node_limit: int | None, threads: int | None = 1
) -> Move | None:
    """None if a limit comes first."""
    seconds, nodes = resources.seconds_allowed(time_limit), resources.nodes_allowed(node_limit)
    with thread_solver(resources.table_bytes(None), threads) as solver:
        move = solver.best_move(game_of(position), seconds, nodes)
    return MOVES[move] if move >= 0 else None


def solution_from(position: Position, answer: KernelAnswer) -> Solution:
    outcome, move, nodes, seconds, after = answer
    moves = _move_outcomes(after) if after else ()
    return Solution(position, OUTCOMES[outcome], MOVES[move] if move >= 0 else None, nodes, seconds, moves)


def _move_outcomes(after: list[tuple[int, int]]) -> tuple[tuple[Move, Outcome], ...]:
    return tuple((MOVES[move], OUTCOMES[outcome]) for move, outcome in after)


@contextlib.contextmanager
def thread_solver(table_bytes: int, threads: int | None = 1) -> Iterator[Solver]:
    """Lend out this thread's solver, which is kept so that a call does not pay for a new table.

    While it is out, a signal handler that solves something gets another.
    """
    threads = resources.thread_count(threads)
    kept: dict[int, Solver] = vars(_this_thread).setdefault("solver_by_size", {})
    solver = kept.pop(table_bytes, None)
    kept.clear()
    solver = solver or Solver(table_bytes)
    solver.threads, solver.monitor = threads, getattr(_this_thread, "monitor", None)
    try:
        yield solver
    finally:
        kept[table_bytes] = solver


@contextlib.contextmanager
def monitored() -> Iterator[Monitor]:
    """A monitor of the searches that this thread makes meanwhile, which any other thread may read."""
    outer, _this_thread.monitor = getattr(_this_thread, "monitor", None), Monitor()
    try:
        yield _this_thread.monitor
    finally:
        _this_thread.monitor = outer
