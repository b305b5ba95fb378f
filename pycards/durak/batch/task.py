"""What a worker does with a chunk of games, in one of the batch's own threads or on a caller's executor."""

import threading
from typing import TYPE_CHECKING, Any, TypeAlias

from pycards.durak.batch import resources
from pycards.durak.batch.threads import Call, DaemonPool
from pycards.durak.kernel import Answers, Cancellation, Game, Games, Monitor, Solver
from pycards.durak.solver import thread_solver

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
        with thread_solver(self._table_bytes) as solver:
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
