"""Solves a stream of positions on many cores or machines, and gives the solutions in order."""

import contextlib
import itertools
import math
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias, TypeVar

from pycards.durak import resources
from pycards.durak.kernel import Answers, Cancellation, Game, Games, Monitor, Solver
from pycards.durak.position import Position, game_of
from pycards.durak.solver import Limits, Solution, solution_from

T = TypeVar("T")
Run = TypeVar("Run", bound=Sized)


class ReadAhead(Generic[Run]):
    """Draws runs of items from an iterator in a thread, so that waiting for slow input holds up no result.

    They arrive in `waiting`, each with the index of its first item. Reading pauses once it is `window` items ahead of
    those that have been released.
    """

    def __init__(self, runs: Iterator[Run], window: int, arrived: threading.Event) -> None:
        self.waiting: deque[tuple[int, Run]] = deque()
        self.count = 0
        self.ended = False
        self.error: BaseException | None = None
        self._window = self._allowed = window
        self._arrived = arrived
        self._has_room = threading.Event()
        self._closed = False
        self._thread = _start(lambda: self._read(runs), "pycards-reader")

    def release(self, count: int) -> None:
        """The first `count` items are no longer needed."""
        self._allowed = count + self._window
        self._has_room.set()

    def close(self) -> None:
        self._closed = True
        self._has_room.set()
        _join(self._thread, 0.1)  # if it is waiting for input, it ends when that comes

    def _read(self, runs: Iterator[Run]) -> None:
        _stdin = sys.stdin  # kept alive: Python aborts at exit if it closes stdin while a thread waits in its buffer
        try:
            for run in runs:
                self.waiting.append((self.count, run))
                self.count += len(run)
                if not self._arrived.is_set():
                    self._arrived.set()
                while self.count >= self._allowed and not self._closed:
                    self._has_room.wait()
                    self._has_room.clear()
                if self._closed:
                    break
        except BaseException as error:
            self.error = error
        self.ended = True
        self._arrived.set()


class Call(Generic[T]):
    """As much of a `Future` as a batch needs. The real one imports `logging`, which would slow every start-up."""

    _value: T

    def __init__(self, work: Callable[[], T], ended: threading.Event) -> None:
        self._work = work
        self._ended = ended
        self._error: BaseException | None = None
        self._is_done = self._is_cancelled = False

    def run(self) -> None:
        if self._is_cancelled:
            return
        try:
            self._value = self._work()
        except BaseException as error:
            self._error = error
        self._is_done = True
        self._ended.set()

    def cancel(self) -> None:
        self._is_cancelled = True

    def done(self) -> bool:
        return self._is_done

    def result(self) -> T:
        """Only once it is done."""
        if self._error:
            raise self._error
        return self._value


class DaemonPool:
    """Stands in for `ThreadPoolExecutor`, whose threads Python waits for at exit, however long their search."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads: list[threading.Thread] = []
        self._calls: queue.SimpleQueue[Call[Any] | None] = queue.SimpleQueue()

    def submit(self, work: Callable[[], T], ended: threading.Event) -> Call[T]:
        if len(self._threads) < self._size:
            self._threads.append(_start(self._work, "pycards-solver"))
        call = Call(work, ended)
        self._calls.put(call)
        return call

    def close(self) -> None:
        for _ in self._threads:
            self._calls.put(None)
        for thread in self._threads:
            _join(thread, None)

    def _work(self) -> None:
        for call in iter(self._calls.get, None):
            call.run()


def _start(work: Callable[[], None], name: str) -> threading.Thread:
    thread = threading.Thread(target=work, name=name, daemon=True)
    try:
        thread.start()
    except RuntimeError as error:
        raise OSError("the system allows no more threads; use fewer jobs") from error
    return thread


def _join(thread: threading.Thread, timeout: float | None) -> None:
    # The garbage collector may close an abandoned batch from one of its own threads, or as Python exits, when
    # daemon threads can no longer end.
    if thread is not threading.current_thread() and not sys.is_finalizing():
        thread.join(timeout)


if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Workers: TypeAlias = "DaemonPool | Executor"
Pending: TypeAlias = "Call[Answers] | Future[bytes]"


class Task:
    """Not a dataclass, which Dask would take apart and search."""

    def __init__(
        self,
        *,
        time_limit: float,
        node_limit: int,
        all_moves: bool,
        jobs: int,
        threads: int,
        table_bytes: int,
        is_default_size: bool,
        monitors: list[Monitor] | None,
    ) -> None:
        self._time_limit = time_limit
        self._node_limit = node_limit
        self._all_moves = all_moves
        self._jobs = jobs
        self._threads = threads
        self._monitors = monitors
        self._table_bytes = table_bytes
        self._is_default_size = is_default_size
        self._cancellation: Cancellation | None = Cancellation()

    def __getstate__(self) -> dict[str, Any]:
        """Another process is out of the cancellation's reach, and may have the other build of the kernel."""
        return vars(self) | {"_cancellation": None, "_monitors": None}

    def submit(self, workers: Workers, games: Games, budget: float, ended: threading.Event) -> Pending:
        """The answers leave out the games that do not fit in `budget` seconds."""
        if isinstance(workers, DaemonPool):
            return workers.submit(lambda: self._solve_here(games, budget), ended)
        import pickle

        # Dask would go through a list item by item, on the way there and back. Bytes it leaves alone.
        future = workers.submit(self._solve_elsewhere, pickle.dumps([game.arguments() for game in games]), budget)
        future.add_done_callback(lambda _: ended.set())
        return future

    @staticmethod
    def answers_of(pending: Pending) -> Answers:
        result = pending.result()
        if isinstance(result, Answers):
            return result
        import pickle

        return Answers(pickle.loads(result))

    def cancel(self) -> None:
        if self._cancellation:
            self._cancellation.request()

    def _solve_here(self, games: Games, budget: float) -> Answers:
        with contextlib.nullcontext(Solver(self._table_bytes)) as solver:
            if self._monitors is None:
                return self._solve(solver, games, budget)
            solver.monitor = Monitor()
            self._monitors.append(solver.monitor)
            try:
                return self._solve(solver, games, budget)
            finally:
                self._monitors.remove(solver.monitor)

    def _solve_elsewhere(self, chunk: bytes, budget: float) -> bytes:
        """The solver is not kept: an executor's threads outlive the batch, and have other work to do."""
        import pickle

        games = Games([Game.create(*arguments) for arguments in pickle.loads(chunk)])
        size = resources.worker_table_bytes(self._table_bytes, self._jobs, is_default=self._is_default_size)
        return pickle.dumps(list(self._solve(Solver(size), games, budget)))

    def _solve(self, solver: Solver, games: Games, budget: float) -> Answers:
        solver.threads = self._threads
        return solver.solve_block(
            games, self._time_limit, self._all_moves, budget, self._cancellation, self._node_limit
        )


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
        time_limit=Limits(time_limit).seconds,
        node_limit=Limits(None, node_limit).nodes,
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
