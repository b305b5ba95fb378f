"""Solves one position at a time: alpha-beta search with a transposition table, in the kernel."""

import contextlib
import math
import operator
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pycards.durak import kernel, resources
from pycards.durak.cards import MOVES, Move
from pycards.durak.kernel import Monitor
from pycards.durak.position import Position, game_of, line_writer
from pycards.durak.rules import OUTCOMES, Outcome

if TYPE_CHECKING:
    from pycards.durak.strategy import Strategy

__all__ = ["MAX_MOVES", "Limits", "Monitor", "Solution", "Solver", "analyse", "best_line", "prove", "solve"]

KernelAnswer = tuple[int, int, int, float, list[tuple[int, int]] | None]

MAX_MOVES = 5_000_000
_NO_NODE_LIMIT = 2**64 - 1


@dataclass(frozen=True, slots=True)
class Limits:
    """When a search gives up. None is no limit."""

    time_limit: float | None = None
    node_limit: int | None = None

    def __post_init__(self) -> None:
        if self.time_limit is not None and not self.time_limit >= 0:
            raise ValueError(f"the time limit must be 0 seconds or more, not {self.time_limit}")
        if self.node_limit is not None and not hasattr(self.node_limit, "__index__"):
            raise TypeError(f"the node limit must be a whole number, not {self.node_limit!r}")
        if self.node_limit is not None and self.node_limit < 0:
            raise ValueError(f"the node limit must be 0 or more, not {self.node_limit}")

    @property
    def seconds(self) -> float:
        """As the kernel takes it, like `nodes`."""
        return math.inf if self.time_limit is None else float(min(self.time_limit, sys.float_info.max))

    @property
    def nodes(self) -> int:
        return _NO_NODE_LIMIT if self.node_limit is None else min(operator.index(self.node_limit), _NO_NODE_LIMIT - 1)

    def left_since(self, start: float) -> "Limits":
        """For searches that share their time. `start` is from `time.monotonic`."""
        if self.time_limit is None:
            return self
        return Limits(max(0, self.seconds - (time.monotonic() - start)), self.node_limit)


@dataclass(frozen=True, slots=True)
class Solution:
    position: Position
    outcome: Outcome
    best_move: Move | None
    """A move that keeps the outcome. None if the game is over or the outcome is unknown.

    A winner who plays such a move at every turn ends the game, even where positions can repeat.
    """
    nodes: int
    """Of this call alone."""
    seconds: float
    moves: tuple[tuple[Move, Outcome], ...] = ()
    """Each legal move with its outcome, if `all_moves` was asked for."""


class Solver:
    """Owns a transposition table. A call on a position equal to the last goes on from what the table knows.

    `memory_mb` bounds the table, by default at 256. An outcome that is found does not depend on it.

    A long search is shared by so many `threads`, or with None by one on each usable core. The outcome is the same, but
    the move and the count of nodes may vary. A search with a `node_limit` stays on one thread, to be repeatable.
    """

    def __init__(self, memory_mb: float | None = None, threads: int | None = 1) -> None:
        self.threads = resources.thread_count(threads)
        self._kernel = kernel.Solver(resources.table_bytes(memory_mb))
        self._kernel.threads = self.threads
        self._in_use = threading.Lock()

    def solve(self, position: Position, time_limit: float | None = None, node_limit: int | None = None) -> Solution:
        """Who wins with perfect play. Past `time_limit` seconds or `node_limit` nodes it is UNKNOWN, never a guess."""
        limits = Limits(time_limit, node_limit)
        with self._borrowed() as solver:
            return solution_from(position, solver.solve(game_of(position), limits.seconds, limits.nodes))

    def analyse(
        self, position: Position, time_limit: float | None = None, node_limit: int | None = None
    ) -> dict[Move, Outcome]:
        """The outcome after each legal move. The moves share the limits."""
        limits = Limits(time_limit, node_limit)
        with self._borrowed() as solver:
            return dict(_move_outcomes(solver.analyse(game_of(position), limits.seconds, limits.nodes)))

    def best_line(
        self, position: Position, time_limit: float | None = None, node_limit: int | None = None
    ) -> tuple[Move, ...]:
        """Moves that keep the outcome to the end of the game, or a `TimeoutError` that names the limit which it met.

        They are not the shortest win or the longest defence. An endless draw stops when a position comes round again.
        """
        limits = Limits(time_limit, node_limit)
        with self._borrowed() as solver:
            line = solver.best_line(game_of(position), limits.seconds, limits.nodes)
        if line is None:
            raise TimeoutError(f"no line of perfect play was found within {self.limit_met(limits)}")
        return tuple(MOVES[move] for move in line)

    def prove(
        self,
        position: Position,
        time_limit: float | None = None,
        node_limit: int | None = None,
        *,
        max_moves: int = MAX_MOVES,
    ) -> "Strategy":
        """The strategy that proves the outcome, or a `TimeoutError` that names the limit which it met."""
        from pycards.durak.strategy import Strategy  # `solve` has no start-up time to spare

        limits, monitor = Limits(time_limit, node_limit), self._kernel.monitor or Monitor()
        if operator.index(max_moves) < 0:
            raise ValueError(f"max_moves must be 0 or more, not {max_moves}")
        moves: dict[str, Move] = {}

        def keep(game: kernel.Game, move: int) -> None:
            if len(moves) == max_moves:
                raise TimeoutError(f"no strategy was found within the limit on its moves ({max_moves:,})")
            moves[line_writer().position(game)] = MOVES[move]
            monitor.strategy_size = len(moves)

        with self._borrowed() as solver:
            outcome = OUTCOMES[solver.prove(game_of(position), limits.seconds, limits.nodes, keep)]
        if outcome is Outcome.UNKNOWN:
            raise TimeoutError(f"no strategy was found within {self.limit_met(limits)}")
        return Strategy(position, outcome, moves)

    def limit_met(self, limits: Limits) -> str:
        """In words, what stopped the last call, which had these limits and left something unknown."""
        if self._kernel.out_of_room:
            return "the memory allowed"
        if self._kernel.out_of_nodes:
            return f"the node limit ({limits.nodes:,})"
        return f"the time limit ({limits.seconds:.3g} s)"

    def watch(self) -> Monitor:
        """Statistics of the searches from now on, which another thread may read while they run."""
        self._kernel.monitor = Monitor()
        return self._kernel.monitor

    @contextlib.contextmanager
    def _borrowed(self) -> Iterator[kernel.Solver]:
        if not self._in_use.acquire(blocking=False):
            raise RuntimeError("this Solver is in the middle of another call; give each thread its own")
        try:
            yield self._kernel
        finally:
            self._in_use.release()


def solve(
    position: Position,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
    threads: int | None = 1,
) -> Solution:
    """`Solver.solve`, on a new solver."""
    return Solver(memory_mb, threads).solve(position, time_limit, node_limit)


def analyse(
    position: Position,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
    threads: int | None = 1,
) -> dict[Move, Outcome]:
    """`Solver.analyse`, on a new solver."""
    return Solver(memory_mb, threads).analyse(position, time_limit, node_limit)


def best_line(
    position: Position,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
    threads: int | None = 1,
) -> tuple[Move, ...]:
    """`Solver.best_line`, on a new solver."""
    return Solver(memory_mb, threads).best_line(position, time_limit, node_limit)


def prove(
    position: Position,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    node_limit: int | None = None,
    threads: int | None = 1,
    max_moves: int = MAX_MOVES,
) -> "Strategy":
    """`Solver.prove`, on a new solver."""
    return Solver(memory_mb, threads).prove(position, time_limit, node_limit, max_moves=max_moves)


def solution_from(position: Position, answer: KernelAnswer) -> Solution:
    outcome, move, nodes, seconds, after = answer
    moves = _move_outcomes(after) if after else ()
    return Solution(position, OUTCOMES[outcome], MOVES[move] if move >= 0 else None, nodes, seconds, moves)


def _move_outcomes(after: list[tuple[int, int]]) -> tuple[tuple[Move, Outcome], ...]:
    return tuple((MOVES[move], OUTCOMES[outcome]) for move, outcome in after)
