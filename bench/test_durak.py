"""The Durak solver on one thread: against the textbook solver, and what a call and a start cost."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from bench import workloads
from bench.measure import peak_mib, run, seconds, time_ratio
from pycards import durak

HERE = Path(__file__).parent
SOLVE = ["pycards", "durak", "solve", "--jobs", "1"]

# The rules, the positions, and how many of them the textbook solver gets through in several seconds.
SETS = {
    "full Durnius deals": ("durnius", lambda: workloads.deals(5000), 40),
    "podkidnoy, 8 v 8": ("podkidnoy", lambda: workloads.eight_against_eight(300), 300),
    "podkidnoy, stock of 4": ("podkidnoy", lambda: workloads.deals(300, durak.PODKIDNOY, 4), 300),
}


@pytest.fixture(scope="module")
def textbook(tmp_path_factory):
    program = tmp_path_factory.mktemp("baseline") / "textbook"
    run([os.environ.get("CC", "cc"), "-O3", "-march=native", "-o", program, HERE / "baseline" / "textbook.c"])
    return program


@pytest.mark.parametrize("name", SETS)
def test_against_the_textbook_solver(name, textbook, tmp_path, report, monkeypatch):
    rules, make, sample = SETS[name]
    positions = make()
    path = workloads.write(tmp_path / "positions", positions)
    lines = "".join(f"{position}\n" for position in positions[:sample])
    answers = []

    def solve_by_the_textbook():
        answers[:] = subprocess.check_output([textbook, rules], input=lines, text=True).split()

    def solve_with_pycards():
        assert run([*SOLVE, "--rules", rules, path]).split()[:sample] == answers

    textbook_rate = sample / seconds(solve_by_the_textbook)
    for build in dict.fromkeys([durak.KERNEL, "portable"]):
        monkeypatch.setenv("PYCARDS_KERNEL", build)
        rate = len(positions) / min(seconds(solve_with_pycards) for _ in range(3))
        report(f"{name}, {build} build: positions a second", rate)
        report(f"{name}, {build} build: times the textbook solver", rate / textbook_rate, at_least=5)


def test_one_deal_from_the_command_line(report):
    command = [*SOLVE[:3], HERE.parent / "examples" / "contest.txt"]
    ratio = time_ratio(lambda: run(command), lambda: run([sys.executable, "-c", "pass"]), rounds=21)
    report("one deal from the command line: times `python -c pass`", ratio, at_most=8)
    report("one deal from the command line: peak MiB", peak_mib(command), at_most=64)


def test_a_call_does_not_pay_for_a_new_table(report):
    deals = workloads.deals(5000)
    ratio = time_ratio(lambda: list(map(durak.solve, deals)), lambda: list(durak.solve_many(deals, jobs=1)), rounds=3)
    report("a loop of solve: times as long as a one-thread batch", ratio, at_most=1.3)


def test_solve_a_hundred_deals(benchmark):
    deals = workloads.deals(100)
    assert durak.Outcome.UNKNOWN not in benchmark(lambda: [durak.solve(deal).outcome for deal in deals])


def test_parse_a_deal(benchmark):
    (deal,) = workloads.deals(1)
    assert benchmark(durak.parse, str(deal)) == deal


def test_a_time_limit_is_kept(tmp_path, report):
    path = workloads.write(tmp_path / "deal", workloads.deals(1, durak.PODKIDNOY))
    command = [*SOLVE, "--rules", "podkidnoy", "--time-limit", "1", path]
    report("a full podkidnoy deal with --time-limit 1: seconds", seconds(lambda: run(command)), at_most=2)


def test_ctrl_c_stops_a_search_promptly(report):
    (deal,) = workloads.deals(1, durak.PODKIDNOY)
    threading.Timer(2, signal.raise_signal, [signal.SIGINT]).start()
    start = time.perf_counter()
    with pytest.raises(KeyboardInterrupt):
        durak.solve(deal)
    report("Ctrl-C to the end of a search: seconds", time.perf_counter() - start - 2, at_most=1)
