"""The Durak solver on one thread: against the textbook solver, and what a call and a start cost."""

import os
import signal
import statistics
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

# The textbook solver can take minutes over one full deal, so it gets shorter ones.
SETS = {
    "Durnius, stock of 12": ("durnius", lambda: workloads.deals(1000, stock=12)),
    "podkidnoy, 8 v 8": ("podkidnoy", lambda: workloads.eight_against_eight(150)),
    "podkidnoy, stock of 4": ("podkidnoy", lambda: workloads.deals(150, durak.PODKIDNOY, 4)),
}
BUILDS = list(dict.fromkeys([durak.KERNEL, "portable"]))


@pytest.fixture(scope="module")
def textbook(tmp_path_factory):
    program = tmp_path_factory.mktemp("baseline") / "textbook"
    run([os.environ.get("CC", "cc"), "-O3", "-march=native", "-o", program, HERE / "baseline" / "textbook.c"])
    return program


@pytest.mark.parametrize("name", SETS)
def test_against_the_textbook_solver(name, textbook, tmp_path, report, monkeypatch):
    rules, make = SETS[name]
    path = workloads.write(tmp_path / "positions", make())
    answers = set()
    baseline = seconds(
        lambda: answers.add(subprocess.check_output([textbook, rules], input=path.read_text(), text=True))
    )
    for build in BUILDS:
        monkeypatch.setenv("PYCARDS_KERNEL", build)
        ours = statistics.median(seconds(lambda: answers.add(run([*SOLVE, "--rules", rules, path]))) for _ in range(3))
        assert len(answers) == 1
        report(f"{name}, {build} build: times the textbook solver", baseline / ours, at_least=5)


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize(
    ("rules", "stock", "count"),
    [("durnius", 26, 5000), ("durnius refill=every-bout", 26, 1000), ("perevodnoy", 0, 5000)],
)
def test_deals_a_second(rules, stock, count, build, tmp_path, report, monkeypatch):
    monkeypatch.setenv("PYCARDS_KERNEL", build)
    path = workloads.write(tmp_path / "deals", workloads.deals(count, durak.Rules.named(rules), stock))
    rate = count / seconds(lambda: run([*SOLVE, "--rules", rules, path]))
    report(f"{rules}, stock of {stock}, {build} build: deals a second", rate)


def test_large_perevodnoy_endgames(report):
    endgames = workloads.eight_against_eight(100, durak.PEREVODNOY)
    solved = sum(durak.solve(endgame, time_limit=1).outcome is not durak.Outcome.UNKNOWN for endgame in endgames)
    report("perevodnoy, 8 v 8: of 100, those solved within a second", solved, at_least=95)


def test_large_positions_with_throw_ins(report):
    for name, positions, limit, least in [
        ("podkidnoy, 14 to 24 cards against 1 to 6", workloads.lopsided(300), 1, None),
        ("podkidnoy, stock of 8", workloads.deals(40, durak.PODKIDNOY, 8), 10, 95),
        ("perevodnoy, stock of 8", workloads.deals(40, durak.PEREVODNOY, 8), 10, 85),
    ]:
        solved = sum(durak.solve(position, limit).outcome is not durak.Outcome.UNKNOWN for position in positions)
        report(f"{name}: % solved within {limit} s", 100 * solved / len(positions), at_least=least)


def test_full_may_take_deals(report):
    deals = workloads.deals(40, durak.Rules(may_take=True))
    solved = sum(durak.solve(deal, time_limit=10).outcome is not durak.Outcome.UNKNOWN for deal in deals)
    report("--may-take: of 40 full deals, those solved within 10 s", solved, at_least=40)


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
