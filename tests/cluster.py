"""A real Dask scheduler and workers on the loopback address."""

import contextlib
import json
import subprocess
import time

import distributed


@contextlib.contextmanager
def dask_cluster(folder, workers, worker_options=("--nthreads", "1")):
    """Yields the scheduler's address and the processes, the scheduler's first."""
    processes = []

    def start(*arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(["dask", *arguments, *local], cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        address = _address_in(folder / "scheduler.json", processes[0])
        for _ in range(workers):
            start("worker", address, *worker_options, "--no-nanny")
        if workers:
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=60)
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def _address_in(path, scheduler):
    while scheduler.poll() is None:
        with contextlib.suppress(FileNotFoundError, ValueError):
            return json.loads(path.read_text())["address"]
        time.sleep(0.05)
    raise RuntimeError("the scheduler did not start")
