"""Random deals that are the same on every platform and in every release."""

import array
import operator
import random
from collections.abc import Callable, Iterator
from typing import Literal, get_args

from pycards.durak.kernel import Games
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, Rules, checked, deck_size, full_stock, switches

Lead = Literal["lowest-trump", "no-trump", "dealt"]
LEADS = get_args(Lead)  # by the kernel's numbers

_MOST_AT_ONCE = 4096


def random_deals(
    count: int,
    seed: int | None = None,
    rules: Rules | str = DURNIUS,
    stock: int | None = None,
    *,
    lead: Lead = "lowest-trump",
) -> Iterator[Position]:
    """`count` deals, lazily: six cards each and a full stock, or `stock` cards with the rest discarded.

    `lead` says who is seated first: the holder of the "lowest-trump"; a player with "no-trump", or else that holder; or
    whoever was "dealt" first.
    """
    dealer, chance = Dealer(rules, stock, lead), seeded(seed)
    return (dealer.deal(chance) for _ in range(checked_count(count)))


class Dealer:
    """Shuffles by a random float for each card. Python promises to keep the floats of a seed, but not its `shuffle`."""

    def __init__(self, rules: Rules | str, stock: int | None, lead: Lead = "lowest-trump") -> None:
        self._rules = checked(rules)
        most = full_stock(self._rules)
        self._stock = most if stock is None else operator.index(stock)
        if not 0 <= self._stock <= most:
            raise ValueError(f"stock must be from 0 to {most} under these rules, not {stock}")
        if lead not in LEADS:
            raise ValueError(f"lead must be {', '.join(LEADS[:-1])} or {LEADS[-1]}, not {lead!r}")
        self._lead = lead

    def deal(self, chance: random.Random) -> Position:
        (games,) = self.blocks(1, lambda count: array.array("d", [chance.random() for _ in range(count)]).tobytes())
        return Position._of(next(iter(games)), self._rules)

    def blocks(self, count: int, floats: Callable[[int], bytes]) -> Iterator[Games]:
        """A shuffle that ends in a joker is made again."""
        while count:
            keys = floats(min(count, _MOST_AT_ONCE) * deck_size(self._rules))
            if games := Games.dealt(keys, switches(self._rules), self._stock, LEADS.index(self._lead)):
                count -= len(games)
                yield games


def checked_count(count: int) -> int:
    if operator.index(count) < 0:
        raise ValueError(f"count must be 0 or more, not {count}")
    return operator.index(count)


def seeded(seed: int | None) -> random.Random:
    # By text, because as numbers -1 and 1 would be one seed.
    return random.Random(None if seed is None else f"durak {operator.index(seed)}")
