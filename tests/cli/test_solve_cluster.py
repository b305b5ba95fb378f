"""Solving on a Dask cluster."""

import os
import pkgutil
import signal
import socket
import subprocess
import time

import distributed
import pytest

from pycards import __version__, durak
from tests.cli.command import pycards
from tests.cluster import dask_cluster
from tests.durak.support import DATA, HARD

DEALS = DATA / "durnius-deals.txt"
ANSWERS = (DATA / "durnius-deals.ans").read_text()

# Programs for a worker to run.
NOTE_TABLE_SIZES = """
from pycards.durak import kernel
from pycards.durak.batch import workers as task

def noting_solver(size):
    task.table_size = size
    return kernel.Solver(size)

task.Solver = noting_solver
"""


def start_solving(address, *arguments):
    command = ["pycards", "durak", "solve", "--scheduler", address, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_cluster_gives_the_same_outcomes_and_a_killed_worker_loses_nothing(tmp_path):
    with dask_cluster(tmp_path, workers=2) as (address, (scheduler, worker, _)):
        with distributed.Client(address, set_as_default=False) as client:
            solutions = durak.solve_many(durak.read(DEALS), jobs=2, executor=client.get_executor())
            assert [solution.outcome for solution in solutions] == ANSWERS.split()

        with start_solving(address, *[DEALS] * 20) as process:
            first = [process.stdout.readline() for _ in range(100)]
            worker.kill()
            assert "".join(first) + process.stdout.read() == ANSWERS * 20
            assert (process.wait(), process.stderr.read()) == (0, "")

        with start_solving(address, "--rules", "podkidnoy") as process:
            print("S | 6H | 7D |", HARD, sep="\n", file=process.stdin, flush=True)
            assert process.stdout.readline() == "1\n"
            scheduler.kill()
            assert process.wait(90) == 1
            assert process.stderr.read().startswith(f"Error: the cluster at {address} failed")


@pytest.fixture(scope="module")
def small_worker(tmp_path_factory):
    """A cluster's address and a client. Its one worker has many threads and little memory."""
    options = ["--nthreads", "1100", "--memory-limit", "400MB"]
    with (
        dask_cluster(tmp_path_factory.mktemp("cluster"), 1, options) as (address, _),
        distributed.Client(address, set_as_default=False) as client,
    ):
        yield address, client


def test_a_cluster_may_have_over_a_thousand_threads(small_worker):
    address, _ = small_worker
    assert pycards("durak", "solve", "--scheduler", address, stdin="S | 6H | 7D |") == (0, "1\n", "")


@pytest.mark.parametrize(("memory_mb", "share"), [(None, 4), (4096, 2)])
def test_tables_fit_the_worker(small_worker, memory_mb, share):
    _, client = small_worker
    client.run(exec, NOTE_TABLE_SIZES, {})
    assert len(list(durak.solve_many([HARD], 1, client.get_executor(), time_limit=0, memory_mb=memory_mb))) == 1
    (size,) = client.run(pkgutil.resolve_name, "pycards.durak.batch.workers:table_size").values()
    assert size == 400_000_000 // share // 1100


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        ("sys.modules['pycards'] = None", "import of pycards halted"),
        ("sys.modules['pycards'] = types.SimpleNamespace(__version__='0.0.1')", "it has pycards 0.0.1"),
        ("sys.modules['pycards.durak.batch.workers'] = None", "import of pycards.durak."),
    ],
    ids=["missing", "another version", "incomplete"],
)
def test_a_worker_without_this_pycards_is_named_at_the_start(small_worker, harm, cause):
    address, client = small_worker
    (worker,) = client.run(exec, f"import pycards.durak, sys, types; sys.whole = dict(sys.modules); {harm}", {})
    try:
        status, _, err = pycards("durak", "solve", DEALS, "--scheduler", address)
    finally:
        client.run(exec, "import sys; sys.modules.update(sys.whole)", {})
    assert status == 1
    assert err.startswith(f"Error: the worker at {worker} needs pycards {__version__}: ")
    assert cause in err


def test_a_run_says_when_it_can_only_wait(tmp_path):
    with dask_cluster(tmp_path, workers=1) as (address, (_, worker)), start_solving(address) as process:
        try:
            print("S | 6H | 7D |", file=process.stdin, flush=True)
            assert process.stdout.readline() == "1\n"
            with distributed.Client(address, set_as_default=False) as client:
                client.run(lambda dask_worker: setattr(dask_worker.memory_manager, "memory_limit", 1))
            assert process.stderr.readline().startswith(f"the cluster at {address} has paused every worker")
            worker.kill()
            assert process.stderr.readline() == f"the cluster at {address} has no worker left; waiting for one\n"
        finally:
            process.kill()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_searches_stop_with_the_run_that_asked_for_them(small_worker, ending):
    address, client = small_worker

    def searches():
        (count,) = client.run(lambda dask_worker: len(dask_worker.active_threads)).values()
        return count

    with start_solving(address, "--rules", "podkidnoy") as process:
        print(HARD, file=process.stdin, flush=True)
        wait_until(lambda: searches() == 1)
        process.send_signal(ending)
    wait_until(lambda: searches() == 0)


def test_closing_one_batch_stops_its_search_and_leaves_an_equal_one(small_worker):
    _, client = small_worker
    executor, easy = client.get_executor(), durak.parse("S | 6H | 7D |", HARD.rules)
    batches = [durak.solve_many([easy, HARD], 1, executor) for _ in range(2)]
    assert [next(batch).outcome for batch in batches] == ["1", "1"]
    for left, batch in zip([2, 1], batches, strict=True):
        wait_until(
            lambda left=left: [*client.run(lambda dask_worker: len(dask_worker.active_threads)).values()] == [left]
        )
        batch.close()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_scheduler_without_workers(tmp_path):
    with dask_cluster(tmp_path, workers=0) as (address, _):
        status, _, err = pycards("durak", "solve", DEALS, "--scheduler", address)
    assert (status, err) == (1, f"Error: the scheduler at {address} has no workers; start one with dask worker\n")


def test_an_unreachable_scheduler():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        status, _, err = pycards("durak", "solve", DEALS, "--scheduler", address)
    assert (status, err.count("\n")) == (1, 1)
    assert err.startswith(f"Error: cannot reach a Dask scheduler at {address}")


def test_a_missing_extra(tmp_path):
    (tmp_path / "distributed.py").write_text("raise ModuleNotFoundError(name='distributed')")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    status, _, err = pycards("durak", "solve", DEALS, "--scheduler", "tcp://127.0.0.1:1", env=environment)
    assert status == 1
    assert 'pip install ".[cluster]"' in err
