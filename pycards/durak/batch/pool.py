"""Solves a stream of positions on many cores or machines, and gives the solutions in order."""

import contextlib
import itertools
import math
import pickle
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import NamedTuple

from pycards.durak.batch.workers import Workers, join_thread, start_thread
from pycards.durak.io.positions import Block, Entry
from pycards.durak.kernel import Answers, Games
from pycards.durak.position import Position, game_of
from pycards.durak.solver import Limits, Solution, solution_from

__all__ = ["Answers", "solve_entries", "solve_many"]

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

# Goes through the batch in a bad entry's place, so that its error comes out in order, and as promptly as an answer.
_FINISHED_GAME = Position("S", ((), ()))


def solve_many(
    positions: Iterable[Position],
    jobs: int | None = None,
    executor: Executor | None = None,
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
    limits = Limits(time_limit, node_limit)
    workers = Workers(limits, jobs, memory_mb, threads=threads, executor=executor, all_moves=all_moves)
    return _solutions(iter(positions), workers)


def _solutions(positions: Iterator[Position], workers: Workers) -> Generator[Solution, None, None]:
    in_flight: deque[Position] = deque()

    def games() -> Iterator[Games]:
        for position in positions:
            in_flight.append(position)
            yield Games([game_of(position)])

    with contextlib.closing(solve_games(games(), workers)) as batch:
        for answer in itertools.chain.from_iterable(batch):
            yield solution_from(in_flight.popleft(), answer)


def solve_entries(
    items: Iterable[Block | Entry], workers: Workers, *, keep_going: bool
) -> Generator[tuple[Block | Entry, Answers], None, None]:
    """What `read_blocks` gives, with its answers. A block may come in parts. An error's answer means nothing."""
    in_flight: deque[Block | Entry] = deque()

    def games() -> Iterator[Games]:
        for item in items:
            if isinstance(item, Entry) and item.error and not keep_going:
                raise item.error
            in_flight.append(item)
            yield item.games if isinstance(item, Block) else Games([game_of(item.position or _FINISHED_GAME)])

    with contextlib.closing(solve_games(games(), workers)) as batch:
        for answers in batch:
            done = 0
            while done < len(answers):
                item, count = in_flight.popleft(), 1
                if isinstance(item, Block) and (count := len(item.games)) > len(answers) - done:
                    count = len(answers) - done
                    in_flight.appendleft(item.part(count, len(item.games)))
                    item = item.part(0, count)
                yield item, answers.part(done, done + count)
                done += count


def solve_games(runs: Iterator[Games], workers: Workers) -> Generator[Answers, None, None]:
    """With no object for each position. The answers are in order, but divided in their own way."""
    with contextlib.closing(workers), contextlib.closing(_Batch(runs, workers)) as batch:
        yield from batch


class _Chunk(NamedTuple):
    start: int
    """The first game's index in the input. The others follow it there."""
    games: Games
    budget: float


class _Batch:
    def __init__(self, runs: Iterator[Games], workers: Workers) -> None:
        self.workers = workers
        self.stretch = EXECUTOR_STRETCH if workers.executor else 1
        self.chunk_size = 1
        self.running: dict[Future[Answers | bytes], _Chunk] = {}
        self.came_back: deque[tuple[int, Games]] = deque()
        self.solved: dict[int, Answers] = {}
        self.changed = threading.Event()
        self.input = _ReadAhead(runs, min(WINDOW_PER_JOB * workers.jobs, LARGEST_WINDOW), self.changed)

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
            (start, games, _), result = self.running.pop(future), future.result()
            answers = result if isinstance(result, Answers) else Answers(pickle.loads(result))
            if answers:
                self.solved[start] = answers
            if unfinished := games.part(len(answers), len(games)):
                self.came_back = deque(sorted([*self.came_back, (start + len(answers), unfinished)]))
                self.chunk_size = 1
            else:
                fitting = int(len(games) * self.stretch * CHUNK_SECONDS / max(answers.total_seconds(), 1e-9))
                self.chunk_size = max(1, min(fitting, 4 * self.chunk_size, LARGEST_CHUNK))

    def hand_out(self) -> None:
        jobs = self.workers.jobs
        while (waiting := self.came_back or self.input.waiting) and len(self.running) < CHUNKS_PER_JOB * jobs:
            start = waiting[0][0]
            count = sum(len(games) for _, games in waiting) if self.came_back else self.input.count - start
            games = _take(waiting, max(1, min(self.chunk_size, math.ceil(count / jobs))))
            is_unlimited = len(games) == 1 and not self.may_come_back_before(start)
            budget = math.inf if is_unlimited else self.stretch * CHUNK_BUDGET
            future = self.workers.submit(games, budget)
            self.running[future] = _Chunk(start, games, budget)
            future.add_done_callback(lambda _: self.changed.set())

    def may_come_back_before(self, index: int) -> bool:
        """If so, a search without a budget could keep the workers from that earlier position."""
        return any(chunk.budget < math.inf and chunk.start < index for chunk in self.running.values())

    def close(self) -> None:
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


class _ReadAhead:
    """Draws runs of games from an iterator in a thread, so that waiting for slow input holds up no result.

    They arrive in `waiting`, each with the index of its first game. Reading pauses once it is `window` games ahead of
    those that have been released.
    """

    def __init__(self, runs: Iterator[Games], window: int, arrived: threading.Event) -> None:
        self.waiting: deque[tuple[int, Games]] = deque()
        self.count = 0
        self.ended = False
        self.error: BaseException | None = None
        self._window = self._allowed = window
        self._arrived = arrived
        self._has_room = threading.Event()
        self._closed = False
        self._thread = start_thread(lambda: self._read(runs), "pycards-reader")

    def release(self, count: int) -> None:
        """The first `count` games are no longer needed."""
        self._allowed = count + self._window
        self._has_room.set()

    def close(self) -> None:
        self._closed = True
        self._has_room.set()
        join_thread(self._thread, 0.1)  # if it is waiting for input, it ends when that comes

    def _read(self, runs: Iterator[Games]) -> None:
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
