"""Positions to test with, and the bridge to the reference."""

import dataclasses
import itertools
from pathlib import Path

from hypothesis import strategies as st

from pycards import durak
from tests.reference import durak as reference

DATA = Path(__file__).parents[1] / "data"
PLAIN_CARDS = [rank + suit for suit in "HDCS" for rank in reference.RANKS]

ALL_RULES = [
    durak.Rules(jokers=jokers, throw_ins=throw_ins, may_take=may_take, refill=refill, both_out=both_out)
    for jokers, throw_ins in [(True, False), (False, True), (True, True)]
    for may_take in (False, True)
    for refill in ("when-empty", "every-bout")
    for both_out in ("attacker", "draw")
]
MAY_TAKE = dataclasses.replace(durak.DURNIUS, may_take=True)

# Far beyond the solver, for tests of stopping it.
HARD = next(durak.random_deals(1, seed=1, rules=durak.PODKIDNOY))


def names(cards):
    return tuple(map(str, cards))


def to_reference(position):
    return reference.State(
        reference.Rules(**dataclasses.asdict(position.rules)),
        str(position.trump),
        tuple(frozenset(names(hand)) for hand in position.hands),
        names(position.stock),
        position.attacker,
        names(position.attacks),
        names(position.defences),
        position.taking,
    )


def true_outcome(position):
    return durak.Outcome(reference.value(to_reference(position)))


def every_position(deck, trump, rules, longest_stock=0):
    """Every way to share all or part of a deck between two hands and a stock."""
    for size in range(longest_stock + 1):
        for stock in itertools.permutations(deck, size):
            if stock and (stock[-1] in reference.JOKERS or stock[-1][1] != trump):
                continue
            rest = [card for card in deck if card not in stock]
            for seats in itertools.product((0, 1, None), repeat=len(rest)):
                hands = [[card for card, seat in zip(rest, seats, strict=True) if seat == owner] for owner in (0, 1)]
                if all(hands):
                    yield durak.Position(trump, hands, stock, rules)


@st.composite
def positions(draw, rule_sets=ALL_RULES, largest_hand=4, longest_stock=3):
    """A position between bouts, of few enough ranks that throw-ins are common."""
    rules = draw(st.sampled_from(rule_sets))
    chance = draw(st.randoms(use_true_random=True))
    ranks = chance.sample(reference.RANKS, chance.randint(min(9, (2 * largest_hand + longest_stock + 4) // 4), 9))
    deck = [card for card in PLAIN_CARDS if card[0] in ranks]
    bottom = deck.pop(chance.randrange(len(deck)))
    deck += reference.JOKERS * rules.jokers
    chance.shuffle(deck)
    hands = [[deck.pop() for _ in range(chance.randint(1, largest_hand))] for _ in range(2)]
    size = chance.randint(0, longest_stock)
    stock = [*deck[: size - 1], bottom] if size else []
    return durak.Position(bottom[1], hands, stock, rules, attacker=chance.randrange(2))


def random_game(position, chance):
    """The positions of a game of random moves, from the first to the last."""
    yield position
    while position.outcome is None:
        position = position.play(chance.choice(position.legal_moves()))
        yield position


@st.composite
def games(draw, **sizes):
    return list(random_game(draw(positions(**sizes)), draw(st.randoms(use_true_random=True))))
