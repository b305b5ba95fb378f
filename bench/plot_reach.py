"""Draws docs/reach.svg: the time to solve a deal against the size of its stock, for each rule set.

python -m bench.plot_reach
"""

import statistics
from collections.abc import Iterator
from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

from bench.search_profile import profile
from bench.workloads import RULE_SETS
from pycards import durak
from pycards.durak.rules import full_stock

DEALS = 21
TIME_LIMIT = 1
PICTURE = Path(__file__).parents[1] / "docs" / "reach.svg"


def curve(rules: durak.Rules) -> Iterator[tuple[int, float, float, float]]:
    """Each stock size with its quartiles of time, for as long as most deals are solved."""
    for stock in range(0, full_stock(rules) + 1, 2):
        measured = profile(rules, stock, DEALS, TIME_LIMIT)
        if measured.solved <= DEALS // 2:
            return
        low, median, high = statistics.quantiles(measured.seconds)
        yield stock, low, median, high


def main() -> None:
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "reach"})
    figure = Figure(figsize=(8, 5.2), layout="constrained")
    axes = figure.subplots()
    for (name, rules), marker in zip(RULE_SETS.items(), "os^XDvP", strict=True):
        stocks, low, median, high = zip(*curve(rules), strict=True)
        axes.semilogy(stocks, median, marker=marker, markersize=4, label=name)
        axes.fill_between(stocks, low, high, alpha=0.15)
    axes.axhline(TIME_LIMIT, color="grey", linestyle=":", label="time limit")
    axes.set_yticks(
        [10.0**power for power in range(-6, 1)],
        ["1 \N{MICRO SIGN}s", "10 \N{MICRO SIGN}s", "0.1 ms", "1 ms", "10 ms", "0.1 s", "1 s"],
    )
    axes.set(xlabel="cards in the stock (six in each hand)", xticks=range(0, 27, 2))
    axes.set_title(f"Time to solve a random deal: median and middle half of {DEALS}")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(PICTURE, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
