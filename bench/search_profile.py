"""Prints what the search does, by the size of the stock.

python -m bench.search_profile durnius --stocks 0 8 16 26
"""

import argparse
import statistics
from collections import Counter
from typing import NamedTuple

from bench import workloads
from pycards import durak
from pycards.durak import resources
from pycards.durak.kernel import Solver
from pycards.durak.position import game_of
from pycards.durak.solver import solution_from

HEADER = "stock   solved    mean nodes  Mnodes/s   hits  first cut   median ms      99% ms    worst ms"


class Profile(NamedTuple):
    seconds: list[float]
    """Of each deal, sorted. One that ran out of time counts as the time limit."""
    solved: int
    counters: Counter[str]


def profile(rules: durak.Rules, stock: int, count: int, time_limit: float) -> Profile:
    solver = Solver(resources.table_bytes(None))
    seconds, solved, counters = [], 0, Counter[str]()
    for deal in workloads.deals(count, rules, stock):
        solution = solution_from(deal, solver.solve(game_of(deal), time_limit))
        seconds.append(solution.seconds)
        solved += solution.outcome is not durak.Outcome.UNKNOWN
        counters.update(solver.counters)
    return Profile(sorted(seconds), solved, counters)


def row(stock: int, measured: Profile) -> str:
    seconds, solved, counters = measured
    times = statistics.median(seconds), seconds[len(seconds) * 99 // 100], seconds[-1]
    return (
        f"{stock:5}{solved / len(seconds):9.0%}{counters['nodes'] / len(seconds):14,.0f}"
        f"{counters['nodes'] / sum(seconds) / 1e6:10.1f}{counters['hits'] / max(1, counters['probes']):7.0%}"
        f"{counters['first_cutoffs'] / max(1, counters['cutoffs']):11.0%}"
    ) + "".join(f"{1000 * time:12,.3f}" for time in times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rules", type=durak.Rules.named, help="such as 'durnius may-take=yes'")
    parser.add_argument("--stocks", type=int, nargs="+", default=[0, 2, 4, 6])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--time-limit", type=float, default=10)
    options = parser.parse_args()
    print(HEADER)
    for stock in options.stocks:
        print(row(stock, profile(options.rules, stock, options.count, options.time_limit)))


if __name__ == "__main__":
    main()
