"""The rule by which a defender beats a bout with spare cards, and then sheds his hand."""

import random

import pytest

from pycards import durak
from tests.durak.support import (
    ALL_RULES,
    PLAIN_CARDS,
    after,
    check,
    random_game,
    without_shortcuts,
)
from tests.reference.durak import RANKS


@pytest.mark.parametrize(
    ("hands", "rules"),
    [
        ("6H 7D 8S | 9H 9D 9S", "podkidnoy"),  # every card of his is unbeatable
        ("6H 7H 8H 6C | 9H TH TC AC", "podkidnoy"),  # the ten of trumps is a guard, and the nine is shed last
        ("6H 7D 8S | 9H TD JS", "perevodnoy"),  # nor can any be transferred
    ],
)
def test_a_hand_that_parries_every_lead_needs_no_search(hands, rules):
    solution = durak.solve(durak.parse(f"C | {hands} |", rules))
    assert solution.outcome == "2"
    assert solution.nodes <= 2  # the root, for each of the two questions


def test_an_answer_that_parries_needs_no_search():
    solution = durak.solve(after("C | 6H 6D 7S 8S | 9H 9D TC |", "6H", durak.PODKIDNOY))
    assert (solution.outcome, solution.nodes) == ("2", 1)


NEAR_MISSES = {
    "two ranks without an unbeatable card": "9H 6D 7C | 6H 9S 8C",
    "the answer is a guard": "6D 7S 8C | 9H 6C 9C",
    "both would go out": "6H | 7H 6S",
    "one answer for two cards": "6H 7H 7D | 6S 7C",
    "the answer lets another card in": "6S 7S | 8H 7C",
    "the cards let in leave the attacker too few": "7H 8D | 8H 8C",
    "a pair leaves the attacker too few": "6H 6D 9D 6C TS AS | 8C 6S",
}


@pytest.mark.parametrize("hands", NEAR_MISSES.values(), ids=NEAR_MISSES)
def test_near_misses(hands):
    check(durak.parse(f"C | {hands} |", durak.PODKIDNOY))


def test_a_hand_that_can_be_passed_back_is_not_shed():
    endgame = durak.parse("C | 6D TD 6S 8S | 6C 8C 8D 8H |", durak.PEREVODNOY)
    assert durak.solve(endgame).outcome == without_shortcuts(endgame).outcome != "2"


def crowded_position(rules, chance):
    """Up to 14 cards of three to five ranks, so that most answers invite a throw-in."""
    ranks = chance.sample(RANKS, chance.randint(3, 5))
    deck = [card for card in PLAIN_CARDS if card[0] in ranks]
    chance.shuffle(deck)
    bottom = deck.pop()
    cards = chance.sample(deck + ["RJ", "BJ"] * rules.jokers, min(len(deck), chance.randint(7, 13)))
    split = chance.randrange(2, len(cards) - 1)
    return durak.Position(bottom[1], [cards[:split], cards[split:]], chance.choice([[], [], [bottom]]), rules)


@pytest.mark.parametrize("rules", [rules for rules in ALL_RULES if rules.throw_ins], ids=str)
def test_larger_hands_at_each_point_of_a_game(rules):
    chance = random.Random(str(rules))
    for _ in range(5 if rules.transfers else 25):
        for position in random_game(crowded_position(rules, chance), chance):
            assert durak.solve(position).outcome == without_shortcuts(position).outcome, position
