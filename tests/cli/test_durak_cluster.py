"""Solving on a Dask cluster."""

import os
import socket
import subprocess

import distributed

from pycards import durak
from tests.cli.command import pycards
from tests.cluster import dask_cluster
from tests.durak.support import DATA, HARD

DEALS = DATA / "durnius-deals.txt"
ANSWERS = (DATA / "durnius-deals.ans").read_text()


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
    (tmp_path / "distributed.py").write_text("raise ImportError")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    status, _, err = pycards("durak", "solve", DEALS, "--scheduler", "tcp://127.0.0.1:1", env=environment)
    assert status == 1
    assert 'pip install ".[cluster]"' in err
