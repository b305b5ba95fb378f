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

# The rules, the size of the stock, the number of deals, and the most moves that are worth the wait.
FRESH = [
    ("durnius", 26, 200, checker.MAX_MOVES),
    ("podkidnoy", 4, 100, checker.MAX_MOVES),
    ("perevodnoy", 4, 100, checker.MAX_MOVES),
    ("podkidnoy", 8, 12, 500_000),
]


def verified(position, answer=None, max_moves=checker.MAX_MOVES):
    """The strategy's size, and the seconds of processor time that it took to write and to check."""
    start = time.process_time()
    strategy = durak.prove(position, max_moves=max_moves)
    text, written = str(strategy), time.process_time()
    try:
        report = checker.check(io.BytesIO(text.encode()))
    except (checker.Hole, checker.BadFile) as error:
        report = str(error)
    outcome = answer or strategy.outcome
    claim = f"Proved\nrules {position.rules}\nposition {position}\noutcome {outcome}\nmoves {len(strategy):,}"
    assert report == claim, f"the outcome should be {outcome}, and the checker says:\n{report}"
    return len(strategy), written - start, time.process_time() - written


def in_mid_game(chance, count, hand_size=5):
    """So many positions under each set of rules, each from some point of a random game."""
    for rules in (ALL_RULES + HOUSE_RULES) * count:
        (deal,) = durak.random_deals(1, chance.getrandbits(32), rules, chance.randrange(3))
        start = durak.Position(deal.trump, [chance.sample(hand, hand_size) for hand in deal.hands], deal.stock, rules)
        yield chance.choice(list(random_game(start, chance))[:10])


def groups(seed):
    """Each has a name, and a list of arguments for `verified`."""
    chance = random.Random(seed)
    for name in ANSWER_SETS:
        cases = answer_set(name)
        yield name, chance.sample(cases, min(20, len(cases)))
    yield "every switch, in mid-game", [(position,) for position in in_mid_game(chance, 10)]
    for rules, stock, count, max_moves in FRESH:
        deals = durak.random_deals(count, seed, rules, stock)
        yield f"fresh {rules}, stock of {stock}", [(deal, None, max_moves) for deal in deals]


def main(seed):
    print(f"{f'Seed {seed}; median and most':32}{'proved':>12}{'moves':>20}{'prove, s':>16}{'check, s':>16}")
    for name, cases in groups(seed):
        print(f"{name:32}", end="", flush=True)
        figures = []
        for case in cases:
            try:
                figures.append(verified(*case))
            except TimeoutError:
                continue  # too large, which the count shows
            except AssertionError as error:
                sys.exit(f"\nFailed at {case[0]!r}: {error}")
        assert figures, "every strategy was too large"
        sizes, *seconds = zip(*figures, strict=True)
        times = "".join(f"{statistics.median(each):8.3f}{max(each):8.2f}" for each in seconds)
        print(f"{f'{len(sizes)} of {len(cases)}':>12}{statistics.median(sizes):10,.0f}{max(sizes):10,}{times}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(10**9))
