"""The commands `prove` and `check`, on full deals of Durnius, and the checker on a strategy ten times as large."""

import resource
import statistics
import subprocess
import sys

from bench import workloads
from bench.measure import peak_mib
from pycards import durak
from pycards.durak import checker

DEALS = 41


def processor_seconds(*command, stdout=subprocess.DEVNULL):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def test_a_full_deal(tmp_path, report):
    proving, checking, proof = [], [], tmp_path / "proof"
    for deal in workloads.deals(DEALS):
        with proof.open("w") as file:
            proving.append(processor_seconds("pycards", "durak", "prove", str(deal), stdout=file))
        checking.append(processor_seconds("pycards", "durak", "check", proof))
    report("durnius: the command prove, median seconds", statistics.median(proving), at_most=0.2)
    report("durnius: the command check, median seconds", statistics.median(checking), at_most=2)


def test_the_checker_grows_in_step_with_the_strategy(tmp_path, report):
    def costs(strategy):
        (tmp_path / "proof").write_text(str(strategy))
        command = [sys.executable, checker.__file__, tmp_path / "proof"]
        return min(processor_seconds(*command) for _ in range(2)), peak_mib(command)

    def costs_of_a_move(strategy):
        return [(cost - fixed) / len(strategy) for cost, fixed in zip(costs(strategy), start_up, strict=True)]

    start_up = costs(durak.prove(durak.parse("S | 6H | 7H |")))
    usual = sorted(map(durak.prove, workloads.deals(DEALS)), key=len)[DEALS // 2]
    hardest_first = sorted(map(durak.solve, workloads.deals(1000)), key=lambda solution: -solution.nodes)
    large = next(each for solution in hardest_first if len(each := durak.prove(solution.position)) >= 10 * len(usual))
    small_costs, large_costs = costs_of_a_move(usual), costs_of_a_move(large)
    for strategy, (seconds, mib) in (usual, small_costs), (large, large_costs):
        report(f"checker, {len(strategy):,} moves: microseconds for each", seconds * 1e6)
        report(f"checker, {len(strategy):,} moves: bytes for each", mib * 2**20)
    for name, small, great in zip(("time", "memory"), small_costs, large_costs, strict=True):
        report(f"checker: {name} for each move, in the larger against the smaller", great / small, at_most=1.5)
