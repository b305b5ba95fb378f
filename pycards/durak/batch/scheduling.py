"""Solves a stream of positions on many cores or machines, and gives the solutions in order."""

import contextlib
import itertools
import math
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from pycards.durak.batch import resources
from pycards.durak.batch.task import Pending, Task, Workers
from pycards.durak.batch.threads import DaemonPool, ReadAhead
from pycards.durak.kernel import Answers, Games, Monitor
from pycards.durak.position import Position, game_of
from pycards.durak.solver import Solution, solution_from

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Work goes out in chunks that should take CHUNK_SECONDS, so that handing it over costs little. One that overruns its
# budget comes back unfinished, so that a hard position holds up neither the answers before it nor the work after it.
# In the end that position goes out alone, with no budget.
CHUNK_SECONDS = 0.25
CHUNK_BUDGET = 0.75
EXECUTOR_STRETCH = 4  # of both times: a task on Dask costs its client, scheduler and worker tens of milliseconds
LARGEST_CHUNK = 2048
CHUNKS_PER_JOB = 2  # in flight: one running, and one ready for when it ends
WINDOW_PER_JOB = 8192  # positions read but not yet answered to the caller
LARGEST_WINDOW = 2**21  # or a large cluster's window would not fit in this machine's memory


def solve_many(
    positions: Iterable[Position],
    jobs: int | None = None,
    executor: "Executor | None" = None,
    time_limit: float | None = None,
    memory_mb: float | None = None,
    *,
    all_moves: bool = False,
    node_limit: int | None = None,
    threads: int = 1,
) -> Generator[Solution, None, None]:
    """Solve lazily and in order, with `jobs` searches at once: by default, one on each usable core.

    They run in threads, or on `executor`; then `jobs` should be its number of workers. `time_limit` and `node_limit`
    are for each position, and `memory_mb` for all the tables together (by default 256 each); a worker with little
    memory uses less. `all_moves` fills `Solution.moves`. With `threads` on each search, as for `solve`, the default is
    that many times fewer jobs.

    `positions` may be endless. Another thread reads it, some thousands ahead, so do not share it (as `itertools.tee`
    would): each solution has its `position`. An error that it raises comes out after the solutions before it. Closing
    the iterator stops the work.
    """
    in_flight: deque[Position] = deque()
    blocks = _one_by_one(iter(positions), in_flight)
    answers = solve_blocks(
        blocks, jobs, executor, time_limit, memory_mb, all_moves=all_moves, node_limit=node_limit, threads=threads
    )
    return _solutions(answers, in_flight)


def solve_blocks(
    blocks: Iterator[Games],
    jobs: int | None,
    executor: "Executor | None",
    time_limit: float | None,
    memory_mb: float | None,
    *,
    all_moves: bool,
    node_limit: int | None,
    threads: int = 1,
    monitors: list[Monitor] | None = None,
) -> Generator[Answers, None, None]:
    """`solve_many` without an object for each position. The answers are in order, but divided in their own way.

    `monitors` is kept filled with those of the searches under way in this process, the oldest first.
    """
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    threads = resources.thread_count(threads, local=executor is None)
    jobs = resources.job_count(jobs, threads, local=executor is None)
    task = Task(
        time_limit=resources.seconds_allowed(time_limit),
        node_limit=resources.nodes_allowed(node_limit),
        all_moves=bool(all_moves),
        jobs=jobs,
        threads=threads,
        table_bytes=resources.table_bytes(memory_mb, jobs, local=executor is None),
        is_default_size=memory_mb is None,
        monitors=monitors,
    )
    return _answers(blocks, jobs, executor, task)


class _Chunk(NamedTuple):
    start: int
    """The first game's index in the input. The others follow it there."""
    games: Games
    budget: float


class _Batch:
    def __init__(self, blocks: Iterator[Games], jobs: int, workers: Workers, task: Task) -> None:
        self.jobs = jobs
        self.workers = workers
        self.task = task
        self.stretch = 1 if isinstance(workers, DaemonPool) else EXECUTOR_STRETCH
        self.chunk_size = 1
        self.running: dict[Pending, _Chunk] = {}
        self.came_back: deque[tuple[int, Games]] = deque()
        self.solved: dict[int, Answers] = {}
        self.changed = threading.Event()
        self.input = ReadAhead(blocks, min(WINDOW_PER_JOB * jobs, LARGEST_WINDOW), self.changed)

    def __iter__(self) -> Iterator[Answers]:
        given = 0
        while True:
            self.changed.clear()
            self.collect()
            self.hand_out()
            if answers := self.solved.pop(given, None):
                yield answers
                given += len(answers)
                self.input.release(given)
            elif self.input.ended and given == self.input.count:
                break
            else:
                self.changed.wait(0.25)  # with no timeout, some systems would not deliver Ctrl-C
        if self.input.error:
            raise self.input.error

    def collect(self) -> None:
        for future in [future for future in self.running if future.done()]:
            (start, games, _), answers = self.running.pop(future), self.task.answers_of(future)
            if answers:
                self.solved[start] = answers
            if unfinished := games.part(len(answers), len(games)):
                self.came_back = deque(sorted([*self.came_back, (start + len(answers), unfinished)]))
                self.chunk_size = 1
            else:
                fitting = int(len(games) * self.stretch * CHUNK_SECONDS / max(answers.total_seconds(), 1e-9))
                self.chunk_size = max(1, min(fitting, 4 * self.chunk_size, LARGEST_CHUNK))

    def hand_out(self) -> None:
        while (waiting := self.came_back or self.input.waiting) and len(self.running) < CHUNKS_PER_JOB * self.jobs:
            start = waiting[0][0]
            count = sum(len(games) for _, games in waiting) if self.came_back else self.input.count - start
            games = _take(waiting, max(1, min(self.chunk_size, math.ceil(count / self.jobs))))
            is_unlimited = len(games) == 1 and not self.may_come_back_before(start)
            budget = math.inf if is_unlimited else self.stretch * CHUNK_BUDGET
            self.running[self.task.submit(self.workers, games, budget, self.changed)] = _Chunk(start, games, budget)

    def may_come_back_before(self, index: int) -> bool:
        """If so, a search without a budget could keep the workers from that earlier position."""
        return any(chunk.budget < math.inf and chunk.start < index for chunk in self.running.values())

    def close(self) -> None:
        self.task.cancel()
        for future in self.running:
            future.cancel()
        self.input.close()


def _take(waiting: deque[tuple[int, Games]], most: int) -> Games:
    """The first games that wait, as far as they follow one another in the input."""
    index, parts = waiting[0][0], []
    end = index + most
    while index < end and waiting and waiting[0][0] == index:
        games = waiting.popleft()[1]
        if index + len(games) > end:
            waiting.appendleft((end, games.part(end - index, len(games))))
            games = games.part(0, end - index)
        parts.append(games)
        index += len(games)
    return Games.joined(parts)


def _answers(
    blocks: Iterator[Games], jobs: int, executor: "Executor | None", task: Task
) -> Generator[Answers, None, None]:
    with contextlib.ExitStack() as stack:
        workers = executor or stack.enter_context(contextlib.closing(DaemonPool(jobs)))
        yield from stack.enter_context(contextlib.closing(_Batch(blocks, jobs, workers, task)))


def _one_by_one(positions: Iterator[Position], in_flight: deque[Position]) -> Iterator[Games]:
    for position in positions:
        games = Games([game_of(position)])
        in_flight.append(position)
        yield games


def _solutions(answers: Generator[Answers, None, None], in_flight: deque[Position]) -> Generator[Solution, None, None]:
    with contextlib.closing(answers):
        for answer in itertools.chain.from_iterable(answers):
            yield solution_from(in_flight.popleft(), answer)
