"""The deals of `durak.random_deals`, a block at a time. A test holds the two together."""

import random

import numpy as np

from pycards.durak.arrays import layout
from pycards.durak.arrays.blocks import BLOCK, Int8s
from pycards.durak.deals import FIRST_JOKER, checked_stock, seeded
from pycards.durak.notation import RANKS
from pycards.durak.rules import DURNIUS, HAND_SIZE, Rules, checked, deck_of


def random_deals(count: int, seed: int | None = None, rules: Rules | str = DURNIUS, stock: int | None = None) -> Int8s:
    """The rows of `durak.random_deals` with the same arguments."""
    rules = checked(rules)
    stock = checked_stock(count, rules, stock)
    chance, deck = _continuing(seeded(seed)), np.frombuffer(deck_of(rules), np.int8)
    states, done = np.zeros((count, layout.WIDTH), np.int8), 0
    while done < count:
        decks = deck[chance.random_sample((min(BLOCK, count - done), len(deck))).argsort(kind="stable")]
        decks = decks[decks[:, -1] < FIRST_JOKER]
        _deal(decks, stock, states[done : done + len(decks)])
        done += len(decks)
    return states


def _continuing(chance: random.Random) -> np.random.RandomState:
    """Python and this class make the same floats from the same Mersenne Twister, and both promise to go on doing so."""
    *words, position = chance.getstate()[1]
    twin = np.random.RandomState()
    twin.set_state(("MT19937", np.array(words, np.uint32), position, 0, 0.0))
    return twin


def _deal(decks: Int8s, stock: int, states: Int8s) -> None:
    rows, trumps = np.arange(len(decks))[:, None], decks[:, -1:] // RANKS
    hands = decks[:, :HAND_SIZE], decks[:, HAND_SIZE : 2 * HAND_SIZE]
    lowest_trumps = [np.where(hand // RANKS == trumps, hand, FIRST_JOKER).min(1, keepdims=True) for hand in hands]
    swapped = lowest_trumps[1] < lowest_trumps[0]
    states[rows, hands[0]] = layout.IN_HAND + swapped
    states[rows, hands[1]] = layout.IN_HAND + ~swapped
    states[rows, decks[:, ::-1][:, :stock]] = layout.IN_STOCK + np.arange(stock)
    states[rows, layout.TRUMP] = trumps
