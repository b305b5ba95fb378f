"""How batches scale with cores, workers and length."""

import subprocess
import sys

import pytest

from bench import workloads
from bench.measure import peak_mib, run, seconds, time_ratio
from pycards import durak
from pycards.durak.resources import usable_cores
from tests.cluster import dask_cluster

SOLVE = ["pycards", "durak", "solve"]
EASY_COUNT = 1_000_000

# Runs the command, and prints the processor time of its two serial threads: the one that reads, and the main one,
# which hands out the work and writes the answers.
TIME_THREADS = """
import sys, time
from pycards.cli.solve import command as solve
from pycards.durak.batch.pool import _ReadAhead

def timed_read(*arguments, read=_ReadAhead._read):
    read(*arguments)
    print(time.thread_time())

_ReadAhead._read = timed_read
start = time.thread_time()
solve.main(sys.argv[1:], standalone_mode=False)
print(time.thread_time() - start)
"""

needs_two_cores = pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")


@pytest.fixture(scope="module")
def deals(tmp_path_factory):
    return workloads.write(tmp_path_factory.mktemp("batch") / "deals", workloads.deals(25_000))


@pytest.fixture(scope="module")
def easy(tmp_path_factory):
    endgames = workloads.deals(10_000, stock=0)
    return workloads.write(tmp_path_factory.mktemp("batch") / "easy", endgames, EASY_COUNT // len(endgames))


def run_together(*commands):
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0] * len(processes)


def share_of_two_processes(deals, *options):
    """The rate of one command on two copies of the deals, over that of two one-job processes on one each."""
    alone = [*SOLVE, "--jobs", "1", deals]
    return time_ratio(lambda: run_together(alone, alone), lambda: run_together([*SOLVE, *options, deals, deals]), 3)


@needs_two_cores
def test_two_jobs(deals, report):
    report("--jobs 2: share of two processes' rate", share_of_two_processes(deals, "--jobs", "2"), at_least=0.95)


@needs_two_cores
def test_two_dask_workers(deals, report, tmp_path):
    with dask_cluster(tmp_path, workers=2) as (address, _):
        share = share_of_two_processes(deals, "--scheduler", address)
    report("two Dask workers: share of two processes' rate", share, at_least=0.8)


@pytest.mark.parametrize("format", ["plain", "csv", "jsonl"])
def test_easy_positions(easy, format, report, tmp_path):
    options = ["--jobs", "1", "--format", format, easy, "--output"]
    rate = EASY_COUNT / seconds(lambda: run([*SOLVE, *options, tmp_path / "first"]))
    report(f"endgames as {format}, one job: positions a second", rate)
    times = run([sys.executable, "-c", TIME_THREADS, *options, tmp_path / "second"]).split()
    for thread, spent in zip(("feeding", "writing"), times, strict=True):
        report(f"endgames as {format}: the {thread} thread's ns for each", float(spent) / EASY_COUNT * 1e9)


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_resuming(easy, format, report, tmp_path):
    command = [*SOLVE, "--format", format, easy, "--output", tmp_path / "results", "--resume"]
    run(command)
    report(f"--resume of {format}: records checked a second", EASY_COUNT / seconds(lambda: run(command)))


def test_a_million_positions_stream(tmp_path, report):
    small = workloads.deals(10_000, stock=0)
    short, long = ([*SOLVE, workloads.write(tmp_path / str(copies), small, copies)] for copies in (10, 100))
    report("a million small positions: times the memory of 100,000", peak_mib(long) / peak_mib(short), at_most=1.2)
    ratio = time_ratio(lambda: run(long), lambda: run(short), rounds=1)
    report("a million small positions: times as long as 100,000", ratio, at_most=12)
    report("a million small positions: positions a second", 10**6 / seconds(lambda: run(long)))


def test_memory_bounds_all_the_tables(tmp_path, report):
    hard = workloads.write(tmp_path / "hard", workloads.deals(4, durak.PODKIDNOY))
    command = [*SOLVE, "--rules", "podkidnoy", "--jobs", "4", "--memory", "16", hard, "--time-limit"]
    growth = peak_mib([*command, "5"]) - peak_mib([*command, "0"])
    caches = 4 * 0.25
    report("four hard searches with --memory 16: MiB gained", growth, at_most=16 + caches)


@pytest.mark.parametrize(
    "command",
    [
        "tr '\\0' x </dev/zero | pycards durak solve",
        "pycards durak solve /dev/zero",
        "pycards durak solve --memory 1000000",
        "pycards durak solve --jobs 1000000",
    ],
)
def test_refusals_are_prompt_under_a_memory_cap(command, report):
    def refuse():
        assert subprocess.call(f"ulimit -v 524288; {command} 2>/dev/null", shell=True) == 2

    report(f"{command}: seconds to refuse", seconds(refuse), at_most=1)
