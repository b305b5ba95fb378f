"""The rule by which an attacker leads cards that must be taken, until the stock is gone."""

import random

import pytest

from pycards import durak
from tests.durak.support import ALL_RULES, PLAIN_CARDS, check, every_position, without_shortcuts

THROW_IN_RULES = [rules for rules in ALL_RULES if rules.throw_ins]


def after_a_beaten_bout(position):
    """One move early, so that the search looks it up. Nobody draws meanwhile, if that waits for an empty hand."""
    table = {"attacker": 1, "attacks": ["JD"], "defences": ["QD"]}
    return durak.Position(position.trump, position.hands, position.stock, position.rules, **table)


@pytest.mark.parametrize(
    ("rules", "deck"),
    [
        ("podkidnoy refill=when-empty", "6H 6D 6S 6C 7H 7C"),
        ("podkidnoy refill=when-empty may-take=no both-out=attacker", "6H 6D 7H 7S 6C 8C"),
        ("podkidnoy refill=when-empty jokers=yes", "6H 6S 7H 6C RJ BJ"),
        ("perevodnoy refill=when-empty", "6H 6D 6S 6C 7H 7C"),
    ],
)
def test_every_position_of_a_small_deck_with_a_stock(rules, deck):
    for position in every_position(deck.split(), "C", durak.Rules.named(rules), longest_stock=2):
        if position.stock:
            check(after_a_beaten_bout(position))


@pytest.mark.parametrize("rules", THROW_IN_RULES, ids=str)
def test_hands_that_leave_cards_in_the_stock(rules):
    """Six cards and more, of few ranks, so that a forced line lasts several bouts."""
    chance = random.Random(str(rules))
    for _ in range(4 if rules.transfers else 12):
        deck = [card for card in PLAIN_CARDS if card[0] in "6789"]
        chance.shuffle(deck)
        few = chance.randint(1, 2)
        deck.sort(key=lambda card: card[1] != "C" or chance.random() < 0.2)  # the larger hand has most of the trumps
        hands, stock = [deck[1:8], deck[8 : 8 + few]], [*deck[-chance.randint(1, 3) :], deck[0]]
        position = durak.Position(stock[-1][1], hands, stock, rules, attacker=chance.randrange(2))
        assert durak.solve(position).outcome == without_shortcuts(position).outcome, position


def test_a_forced_line_needs_no_search_after_its_first_bout():
    text = "S | 6H 6D 7H 8D 9S TS | 6C 7C 8C 9C TC JC | KH AD AS"
    solution = durak.solve(durak.parse(text, durak.PODKIDNOY))
    assert solution.outcome == "1"
    assert solution.nodes <= 6  # the first bout, for each of the two questions
