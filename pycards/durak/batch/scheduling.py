"""Solves a stream of positions on many cores or machines, and gives the solutions in order."""

import contextlib
import functools
import heapq
import math
import pickle
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from typing import NamedTuple

from pycards.durak.batch import resources
from pycards.durak.batch.threads import DaemonPool, ReadAhead
from pycards.durak.kernel import Cancellation, Solver
from pycards.durak.position import Position, game_of
from pycards.durak.solver import KernelAnswer, Solution, solution_from, thread_solver

# Work goes out in chunks that should take CHUNK_SECONDS, so that handing it over costs little. One that overruns its
# budget comes back unfinished, so that a hard position holds up neither the answers before it nor the work after it.
# In the end that position goes out alone, with no budget.
CHUNK_SECONDS = 0.25
CHUNK_BUDGET = 0.75
LARGEST_CHUNK = 512
CHUNKS_PER_JOB = 2  # in flight: one running, and one ready for when it ends
WINDOW_PER_JOB = 2048  # positions read but not yet answered to the caller
LARGEST_WINDOW = 2**21  # or a large cluster's window would not fit in this machine's memory

_LendSolver = Callable[[], AbstractContextManager[Solver]]


def solve_many(
    positions: Iterable[Position],
    jobs: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    all_moves: bool = False,
) -> Generator[Solution, None, None]:
    """Solve lazily and in order, with `jobs` searches at once: by default, one on each usable core.

    They run in threads, or on `executor`; then `jobs` should be its number of workers. `time_limit` is for each
    position, and `memory_mb` for all the tables together (by default 256 each); a worker with little memory uses
    less. `all_moves` fills `Solution.moves`.

    `positions` may be endless. Another thread reads it, some thousands ahead, so do not share it (as `itertools.tee`
    would): each solution has its `position`. An error that it raises comes out after the solutions before it. Closing
    the iterator stops the work.
    """
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    jobs = resources.job_count(jobs, local=executor is None)
    table_bytes = resources.table_bytes(memory_mb, jobs, local=executor is None)
    lend_solver: _LendSolver
    if executor is None:
        lend_solver = functools.partial(thread_solver, table_bytes)
    else:
        lend_solver = functools.partial(_worker_solver, table_bytes, jobs, memory_mb is None)
    task = _Task(resources.seconds_allowed(time_limit), lend_solver, bool(all_moves))
    return _solutions(_checked(iter(positions)), jobs, executor, task)


def _worker_solver(table_bytes: int, jobs: int, is_default: bool) -> AbstractContextManager[Solver]:
    """A solver for one chunk. It is not kept: an executor's threads outlive the batch, and have other work to do."""
    return contextlib.nullcontext(Solver(resources.worker_table_bytes(table_bytes, jobs, is_default=is_default)))


class _Task:
    """What a worker is to do with a chunk. Not a dataclass, which Dask would take apart and search."""

    def __init__(self, time_limit: float, lend_solver: _LendSolver, all_moves: bool) -> None:
        self.time_limit = time_limit
        self.lend_solver = lend_solver
        self.all_moves = all_moves
        self.cancellation = Cancellation()

    def __call__(self, chunk: list[Position] | bytes, budget: float) -> list[KernelAnswer]:
        positions = pickle.loads(chunk) if isinstance(chunk, bytes) else chunk
        games = [game_of(position) for position in positions]
        with self.lend_solver() as solver:
            return solver.solve(games, self.time_limit, self.all_moves, budget, self.cancellation)


class _Chunk(NamedTuple):
    items: list[tuple[int, Position]]
    """Positions with their indexes in the input, rising."""
    budget: float


class _Batch:
    def __init__(self, positions: Iterator[Position], jobs: int, executor: Executor, task: _Task) -> None:
        self.jobs = jobs
        self.executor = executor
        self.task = task
        self.chunk_size = 1
        self.running: dict[Future[list[KernelAnswer]], _Chunk] = {}
        self.came_back: deque[tuple[int, Position]] = deque()
        self.solved: dict[int, Solution] = {}
        self.changed = threading.Event()
        self.input = ReadAhead(positions, min(WINDOW_PER_JOB * jobs, LARGEST_WINDOW), self.changed)

    def __iter__(self) -> Iterator[Solution]:
        given = 0
        while True:
            self.changed.clear()
            self.collect()
            self.hand_out()
            if given in self.solved:
                # A chunk's worth at most, then back to keeping the workers busy.
                end = given + LARGEST_CHUNK
                while given < end and given in self.solved:
                    yield self.solved.pop(given)
                    given += 1
                self.input.release(given)
            elif self.input.ended and given == self.input.count:
                break
            else:
                self.changed.wait(0.25)  # with no timeout, some systems would not deliver Ctrl-C
        if self.input.error:
            raise self.input.error

    def collect(self) -> None:
        for future in [future for future in self.running if future.done()]:
            items, answers = self.running.pop(future).items, future.result()
            seconds = 0.0
            for (index, position), answer in zip(items, answers, strict=False):
                self.solved[index] = solution = solution_from(position, answer)
                seconds += solution.seconds
            if unfinished := items[len(answers) :]:
                self.came_back = deque(heapq.merge(self.came_back, unfinished))
                self.chunk_size = 1
            else:
                fitting = int(len(items) * CHUNK_SECONDS / max(seconds, 1e-9))
                self.chunk_size = max(1, min(fitting, 4 * self.chunk_size, LARGEST_CHUNK))

    def hand_out(self) -> None:
        while (waiting := self.came_back or self.input.waiting) and len(self.running) < CHUNKS_PER_JOB * self.jobs:
            size = min(self.chunk_size, math.ceil(len(waiting) / self.jobs))
            items = [waiting.popleft() for _ in range(size)]
            budget = math.inf if size == 1 and not self.may_come_back_before(items[0][0]) else CHUNK_BUDGET
            positions = [position for _, position in items]
            # Dask would search a list, then unpickle and pickle it again on the way. Bytes it leaves alone.
            chunk = positions if isinstance(self.executor, DaemonPool) else pickle.dumps(positions)
            future = self.executor.submit(self.task, chunk, budget)
            self.running[future] = _Chunk(items, budget)
            future.add_done_callback(lambda _: self.changed.set())

    def may_come_back_before(self, index: int) -> bool:
        """If so, a search without a budget could keep the workers from that earlier position."""
        return any(chunk.budget < math.inf and chunk.items[0][0] < index for chunk in self.running.values())

    def close(self) -> None:
        self.task.cancellation.request()
        for future in self.running:
            future.cancel()
        self.input.close()


def _solutions(
    positions: Iterator[Position], jobs: int, executor: Executor | None, task: _Task
) -> Generator[Solution, None, None]:
    with contextlib.ExitStack() as stack:
        executor = executor or stack.enter_context(DaemonPool(jobs))
        yield from stack.enter_context(contextlib.closing(_Batch(positions, jobs, executor, task)))


def _checked(positions: Iterator[Position]) -> Iterator[Position]:
    for position in positions:
        game_of(position)
        yield position
