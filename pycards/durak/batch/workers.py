"""Those who solve a batch's chunks: threads of this process, or the workers of an executor."""

import contextlib
import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from pycards.durak import resources
from pycards.durak.kernel import Answers, Cancellation, Game, Games, Monitor, Solver
from pycards.durak.solver import Limits

__all__ = ["Workers"]

_SECONDS_BETWEEN_LOOKS = 0.2


class Workers:
    """The settings of one batch, which are those of `solve_many`. No thread starts until there is work for it."""

    def __init__(
        self,
        limits: Limits,
        jobs: int | None = None,
        memory_mb: float | None = None,
        *,
        threads: int = 1,
        executor: Executor | None = None,
        all_moves: bool = False,
        best_move: bool = True,
    ) -> None:
        if executor is not None and not hasattr(executor, "submit"):
            raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
        self.executor, local = executor, executor is None
        threads = resources.thread_count(threads, local=local)
        self.jobs = resources.job_count(jobs, threads, local=local)
        self._monitors: list[Monitor] = []
        self._is_watched = False
        table_bytes = resources.table_bytes(memory_mb, self.jobs, local=local)
        share = 1 / 4 if memory_mb is None else 1 / 2
        self._task = _Task(limits, threads, bool(all_moves), best_move, table_bytes, share, self.jobs)
        # Not a ThreadPoolExecutor, whose threads Python waits for at exit, however long their search.
        self._threads: list[threading.Thread] = []
        self._chunks: queue.SimpleQueue[tuple[Future[Answers | bytes], Games, float] | None] = queue.SimpleQueue()

    def watch(self) -> list[Monitor]:
        """From now on, the list holds a monitor for each search under way in this process, the oldest first."""
        self._is_watched = True
        return self._monitors

    def submit(self, games: Games, budget: float) -> Future[Answers | bytes]:
        """The answers, pickled if an executor found them, of as many games as fit in `budget` seconds."""
        if self.executor:
            # Dask would go through a list item by item, but it leaves bytes alone. It also takes equal calls for one
            # task, which either batch could then cancel, so each call is made unlike any other.
            chunk = pickle.dumps([game.arguments() for game in games])
            return self.executor.submit(self._task.solve_elsewhere, chunk, budget, os.urandom(16))
        if len(self._threads) < self.jobs:
            self._threads.append(start_thread(self._work, "pycards-solver"))
        future: Future[Answers | bytes] = Future()
        self._chunks.put((future, games, budget))
        return future

    def close(self) -> None:
        """Stops the searches in this process."""
        self._task.cancellation.request()
        for _ in self._threads:
            self._chunks.put(None)
        for thread in self._threads:
            join_thread(thread, None)

    def _work(self) -> None:
        solver = None
        for future, games, budget in iter(self._chunks.get, None):
            if future.set_running_or_notify_cancel():
                self._monitors.append(monitor := Monitor())
                try:
                    solver = solver or Solver(self._task.table_bytes)
                    solver.monitor = monitor if self._is_watched else None
                    future.set_result(self._task.solve(solver, games, budget))
                except BaseException as error:
                    future.set_exception(error)
                self._monitors.remove(monitor)


class _Task:
    """Not a dataclass, which Dask would take apart and search."""

    def __init__(
        self, limits: Limits, threads: int, all_moves: bool, best_move: bool, table_bytes: int, share: float, jobs: int
    ) -> None:
        self.limits, self.threads, self.all_moves, self.best_move = limits, threads, all_moves, best_move
        self.table_bytes, self.jobs = table_bytes, jobs
        self.share = share
        """Of a worker's memory, the most that its tables may take."""
        self.cancellation = Cancellation()

    def __reduce__(self) -> tuple[type["_Task"], tuple[Any, ...]]:
        """Another process is out of the cancellation's reach, and may have the other build of the kernel."""
        settings = self.limits, self.threads, self.all_moves, self.best_move, self.table_bytes, self.share, self.jobs
        return _Task, settings

    def solve(self, solver: Solver, games: Games, budget: float) -> Answers:
        solver.threads, limits = self.threads, self.limits
        return solver.solve_block(
            games, limits.seconds, self.all_moves, budget, self.cancellation, limits.nodes, self.best_move
        )

    def solve_elsewhere(self, chunk: bytes, budget: float, _token: bytes) -> bytes:
        """The solver is not kept: an executor's threads outlive the batch, and have other work to do."""
        games = Games([Game.create(*arguments) for arguments in pickle.loads(chunk)])
        memory, neighbours = resources.memory_limit(), min(self.jobs, resources.usable_cores())
        ended = threading.Event()
        if worker := _dask_worker():
            memory, neighbours = min(memory, worker.memory_manager.memory_limit or memory), worker.state.nthreads
            task = worker.state.tasks[worker.get_current_task()]
            start_thread(lambda: self._stop_if_abandoned(task, ended), "pycards-watcher")
        try:
            solver = Solver(min(self.table_bytes, int(memory * self.share) // neighbours))
            return pickle.dumps(list(self.solve(solver, games, budget)))
        finally:
            ended.set()

    def _stop_if_abandoned(self, task: Any, ended: threading.Event) -> None:
        """When a client cancels a task or leaves, Dask only marks the task, since it cannot stop a thread."""
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            if task.state == "cancelled":
                self.cancellation.request()


def _dask_worker() -> Any:
    """The one that this thread works for, if any. There Dask is already imported, and it is needed nowhere else."""
    with contextlib.suppress(KeyError, ValueError):
        return sys.modules["distributed"].get_worker()
    return None


def start_thread(work: Callable[[], None], name: str) -> threading.Thread:
    thread = threading.Thread(target=work, name=name, daemon=True)
    try:
        thread.start()
    except RuntimeError as error:
        raise OSError("the system allows no more threads; use fewer jobs") from error
    return thread


def join_thread(thread: threading.Thread, timeout: float | None) -> None:
    # The garbage collector may close an abandoned batch from one of its own threads, or as Python exits, when
    # daemon threads can no longer end.
    if thread is not threading.current_thread() and not sys.is_finalizing():
        thread.join(timeout)
