"""Two threads on one position, against one."""

import itertools
import statistics

import pytest

from bench import workloads
from pycards import durak
from pycards.durak.resources import usable_cores

SHORTEST, LONGEST = 1, 8  # seconds on one thread
MEMORY_MB = 2048


@pytest.mark.skipif(usable_cores() < 2, reason="it needs two cores")
@pytest.mark.parametrize(
    ("rules", "stock", "count", "target"),
    [("podkidnoy", 10, 20, 1.6), ("perevodnoy", 8, 10, None), ("durnius jokers=no may-take=yes", 16, 10, None)],
)
def test_two_threads(rules, stock, count, target, report):
    def long_searches():
        for deal in workloads.deals(1000, durak.Rules.named(rules), stock):
            alone = durak.solve(deal, LONGEST, MEMORY_MB)
            if alone.seconds >= SHORTEST and alone.outcome is not durak.Outcome.UNKNOWN:
                together = durak.solve(deal, None, MEMORY_MB, threads=2)
                assert together.outcome == alone.outcome
                yield alone.seconds / together.seconds

    gain = statistics.geometric_mean(itertools.islice(long_searches(), count))
    report(f"{rules}, stock of {stock}: two threads, times as fast as one", gain, at_least=target)
