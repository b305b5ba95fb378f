"""An executor on a running Dask cluster, whose workers are checked and watched."""

import contextlib
import pkgutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor

import pycards
from pycards.errors import needs_extra

with needs_extra("cluster", "a Dask cluster"):
    import distributed

__all__ = ["Cluster", "ClusterError", "connect"]

_SECONDS_TO_CONNECT = 3
_SECONDS_BETWEEN_LOOKS = 2


class ClusterError(Exception):
    """The cluster cannot be reached, is unfit for the work, or has failed."""


class Cluster:
    """Workers that can run this version of pycards. `threads` is how many tasks they run at once."""

    def __init__(self, client: distributed.Client, address: str) -> None:
        self._client = client
        self._address = address
        self.executor: Executor = client.get_executor(pure=False)
        self.threads: int = sum(client.nthreads().values())
        if not self.threads:
            raise ClusterError(f"the scheduler at {address} has no workers; start one with dask worker")
        self._check_installations()

    def _check_installations(self) -> None:
        """A worker that cannot unpickle a task would shut down without a word to its client."""
        for worker, version in self._on_each_worker("pycards:__version__").items():
            if version != pycards.__version__:
                raise self._unfit(worker, f"it has pycards {version}")
        self._on_each_worker("pycards.durak.batch.workers:__name__")  # which needs the compiled kernels too

    def _on_each_worker(self, name: str) -> dict[str, object]:
        """What each worker finds under a name. The function that is sent must not itself need pycards."""
        found: dict[str, object] = self._client.run(pkgutil.resolve_name, name, on_error="return")
        for worker, value in found.items():
            if isinstance(value, Exception):
                raise self._unfit(worker, str(value))
        return found

    def _unfit(self, worker: str, cause: str) -> ClusterError:
        return ClusterError(f"the worker at {worker} needs pycards {pycards.__version__}: {cause}")

    @contextlib.contextmanager
    def watched(self, warn: Callable[[str], None]) -> Iterator[None]:
        """Say when the run can only wait. It does wait, since a cluster's workers may come and go."""
        ending = threading.Event()
        threading.Thread(target=self._watch, args=(warn, ending), daemon=True).start()
        try:
            yield
        finally:
            ending.set()

    def _watch(self, warn: Callable[[str], None], ending: threading.Event) -> None:
        known = None
        with contextlib.suppress(Exception):  # if the scheduler is lost, the run itself says so
            while not ending.wait(_SECONDS_BETWEEN_LOOKS):
                trouble = self._trouble()
                if trouble != known and self._client.status == "running" and not ending.is_set():
                    warn(f"the cluster at {self._address} {trouble or 'is working again'}")
                known = trouble

    def _trouble(self) -> str | None:
        if not self._client.nthreads():
            return "has no worker left; waiting for one"
        statuses = {worker["status"] for worker in self._client.scheduler_info(n_workers=-1)["workers"].values()}
        return "has paused every worker for lack of memory; waiting for one" if statuses == {"paused"} else None


@contextlib.contextmanager
def connect(address: str) -> Iterator[Cluster]:
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            yield Cluster(client, address)
        except (BrokenExecutor, CancelledError, distributed.KilledWorker, ImportError, RuntimeError) as error:
            raise ClusterError(f"the cluster at {address} failed: {error!r}") from None
