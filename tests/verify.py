"""`make verify`: proves a sample of every answer set, and fresh positions, and has the checker play each proof out.

python -m tests.verify [SEED]
"""

import io
import random
import statistics
import sys
import time

from pycards import durak
from pycards.durak import checker
from tests.durak.support import ALL_RULES, ANSWER_SETS, HOUSE_RULES, answer_set, random_game

# The rules, the size of the stock and the number of deals.
FRESH = [("durnius", None, 200), ("podkidnoy", 4, 100), ("perevodnoy", 4, 100), ("podkidnoy", 8, 10)]


def verified(position, answer=None):
    """The strategy's size, and the seconds of processor time that it took to write and to check."""
    start = time.process_time()
    strategy = durak.prove(position)
    text, written = str(strategy), time.process_time()
    try:
        report = checker.check(io.BytesIO(text.encode()))
    except (checker.Hole, checker.BadFile) as error:
        report = str(error)
    outcome = answer or strategy.outcome
    claim = f"Proved\nrules {position.rules}\nposition {position}\noutcome {outcome}\nmoves {len(strategy):,}"
    assert report == claim, f"{position!r} should have the outcome {outcome}:\n{report}"
    return len(strategy), written - start, time.process_time() - written


def in_mid_game(chance, count, hand_size=5):
    """So many positions under each set of rules, each from some point of a random game."""
    for rules in (ALL_RULES + HOUSE_RULES) * count:
        (deal,) = durak.random_deals(1, chance.getrandbits(32), rules, chance.randrange(3))
        start = durak.Position(deal.trump, [chance.sample(hand, hand_size) for hand in deal.hands], deal.stock, rules)
        yield chance.choice(list(random_game(start, chance))[:10])


def groups(seed):
    chance = random.Random(seed)
    for name in ANSWER_SETS:
        cases = answer_set(name)
        yield name, chance.sample(cases, min(20, len(cases)))
    yield "every switch, in mid-game", [(position, None) for position in in_mid_game(chance, 20)]
    for rules, stock, count in FRESH:
        deals = durak.random_deals(count, seed, rules, stock)
        yield f"fresh {rules}, " + (f"stock of {stock}" if stock else "full deals"), [(deal, None) for deal in deals]


def main(seed):
    print(f"{f'Seed {seed}; median and most':32}{'positions':>10}{'moves':>20}{'prove, s':>16}{'check, s':>16}")
    for name, cases in groups(seed):
        print(f"{name:32}{len(cases):10}", end="", flush=True)
        sizes, *seconds = zip(*(verified(*case) for case in cases), strict=True)
        times = "".join(f"{statistics.median(each):8.3f}{max(each):8.2f}" for each in seconds)
        print(f"{statistics.median(sizes):10,.0f}{max(sizes):10,}{times}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(10**9))
