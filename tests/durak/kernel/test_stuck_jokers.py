"""The rule by which a defender takes every card from an attacker who holds a joker, or must draw one."""

import dataclasses
import random

import pytest

from pycards import durak
from tests.durak.support import ALL_RULES, PLAIN_CARDS, check, every_position, random_game, without_shortcuts

JOKER_RULES = [rules for rules in ALL_RULES if rules.throw_ins and rules.jokers]


@pytest.mark.parametrize("rules", ["podkidnoy jokers=yes", "podkidnoy jokers=yes may-take=no", "perevodnoy jokers=yes"])
def test_every_position_of_a_small_deck(rules):
    for position in every_position(
        ["6H", "6C", "7H", "7C", "RJ", "BJ"], "C", durak.Rules.named(rules), longest_stock=2
    ):
        check(position)


@pytest.mark.parametrize("rules", JOKER_RULES, ids=str)
def test_a_taker_who_is_short_of_cards_may_draw_the_joker_himself(rules):
    chance = random.Random(str(rules))
    for held in [4] if rules.transfers else [3, 4, 4, 4, 5, 6]:
        deck = chance.sample([card for card in PLAIN_CARDS if card != "AC"], 7 + held)
        start = durak.Position("C", [deck[:7], deck[7:]], ["RJ", "AC"], rules)
        for position in list(random_game(start, chance))[:4]:
            assert durak.solve(position).outcome == without_shortcuts(position).outcome, position


@pytest.mark.parametrize(
    ("text", "rules", "outcome"),
    [
        ("C | 9H TH AH TD JD QD AD 9C AC 9S TS JS QS KS AS RJ BJ | TC | QC", "both-out=attacker", "2"),
        ("C | AC KS AS | 9H JH AH 9D KD 9C KC RJ | QH QD JC", "refill=when-empty", "1"),
    ],
)
def test_a_large_hand_with_a_joker_takes_few_nodes(text, rules, outcome):
    assert durak.solve(durak.parse(text, f"perevodnoy jokers=yes {rules}"), node_limit=5_000).outcome == outcome


@pytest.mark.parametrize("rules", [durak.PODKIDNOY, durak.PEREVODNOY], ids=str)
def test_the_jokers_decide_a_full_deal(rules):
    for deal in durak.random_deals(200, seed=1, rules=dataclasses.replace(rules, jokers=True)):
        defender_has_both = sum(str(card) in ("RJ", "BJ") for card in deal.hands[1]) == 2
        if not (defender_has_both and rules.transfers):  # there the search may lead a pair, which lets him play both
            assert durak.solve(deal, node_limit=2_000).outcome == ("1" if defender_has_both else "2"), deal
