"""Random deals that are the same on every platform and in every release."""

import operator
import random
from collections.abc import Iterator

from pycards.durak.kernel import Game
from pycards.durak.notation import RANKS
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, HAND_SIZE, Rules, checked, deck_of, full_stock, switches

FIRST_JOKER = 4 * RANKS


def random_deals(
    count: int, seed: int | None = None, rules: Rules | str = DURNIUS, stock: int | None = None
) -> Iterator[Position]:
    """`count` deals, lazily: six cards each and a full stock, or `stock` cards with the rest discarded.

    The holder of the lowest trump is seated first.
    """
    rules = checked(rules)
    stock, chance = checked_stock(count, rules, stock), seeded(seed)
    return (random_deal(chance, rules, stock) for _ in range(count))


def checked_stock(count: int, rules: Rules, stock: int | None) -> int:
    """The size of the stock in each of `count` deals."""
    most = full_stock(rules)
    stock = most if stock is None else operator.index(stock)
    if operator.index(count) < 0:
        raise ValueError(f"count must be 0 or more, not {count}")
    if not 0 <= stock <= most:
        raise ValueError(f"stock must be from 0 to {most} under these rules, not {stock}")
    return stock


def seeded(seed: int | None) -> random.Random:
    # By text, because as numbers -1 and 1 would be one seed.
    return random.Random(None if seed is None else f"durak {operator.index(seed)}")


def random_deal(chance: random.Random, rules: Rules, stock: int) -> Position:
    deck = _shuffled(chance, deck_of(rules))
    while deck[-1] >= FIRST_JOKER:
        deck = _shuffled(chance, deck_of(rules))
    trump = deck[-1] // RANKS
    hands = [deck[:HAND_SIZE], deck[HAND_SIZE : 2 * HAND_SIZE]]
    hands.sort(key=lambda hand: min((card for card in hand if card // RANKS == trump), default=FIRST_JOKER))
    return Position._of(Game.create(switches(rules), trump, hands[0], hands[1], deck[len(deck) - stock :]), rules)


def _shuffled(chance: random.Random, cards: bytes) -> bytes:
    # Python promises to keep the sequence of `random()` for a seed, but not that of `shuffle`.
    return bytes(sorted(cards, key=lambda _: chance.random()))
