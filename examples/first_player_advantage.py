"""Estimates how often the first player wins a Durnius deal, with a 95% confidence interval.

    python examples/first_player_advantage.py 20000

The first player is the holder of the lowest trump, so the advantage is that of the trump and of the lead together.
It is much smaller under the contest's other reading, `lead="no-trump"`: see docs/rules.md.
"""

import math
import statistics
import sys

from pycards import durak


def wilson_interval(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    z = statistics.NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z**2 / 2) / (trials + z**2)
    margin = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return centre - margin, centre + margin


def main(deals: int) -> None:
    solutions = durak.solve_many(durak.random_deals(deals, seed=1))
    wins = sum(solution.outcome is durak.Outcome.FIRST for solution in solutions)
    low, high = wilson_interval(wins, deals)
    print(f"The first player wins {wins / deals:.1%} of {deals:,} deals (95% interval: {low:.1%} to {high:.1%}).")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5000)
