"""Each shortcut of the throw-in search, against the reference on every position of a small deck."""

import dataclasses
import itertools

import pytest

from pycards import durak
from tests.durak.support import RULES_WITHOUT_TRANSFERS, check, every_position, names, true_outcome

# Without a stock, the rule for refilling makes no difference.
ENDGAME_RULES = [
    rules for rules in RULES_WITHOUT_TRANSFERS if rules.throw_ins and rules.refill == "every-bout" and not rules.jokers
]
WITH_JOKERS = dataclasses.replace(durak.PODKIDNOY, jokers=True)


def after_last_bout(endgame):
    """The endgame one move early, so that the search looks it up as it does any other position below its root."""
    return durak.Position("C", endgame.hands, (), endgame.rules, attacker=1, attacks=["JD"], defences=["QD"])


@pytest.mark.parametrize("rules", ENDGAME_RULES, ids=str)
def test_evident_verdicts_with_whole_ranks(rules):
    for endgame in every_position(["6H", "6D", "6S", "6C", "7H", "7D", "7C"], "C", rules):
        check(after_last_bout(endgame))


@pytest.mark.parametrize(
    "deck",
    [
        "6H 6D 6S 6C 7H 7D 7S 7C",
        "6H 7H 8H 6C 7C 8C 7S 8S",
        "6H AH 6D AD 6S AS 6C AC",  # cards that are neighbours across the suits' borders
        "6S 7S 8S 9S TS KS AS 9C",
    ],
)
def test_evident_verdicts_and_keys_without_dead_ranks(deck):
    for endgame in every_position(deck.split(), "C", durak.PODKIDNOY):
        check(after_last_bout(endgame))


def test_a_last_rank_of_four_needs_a_defender_with_five_cards():
    """With the ace that he takes he has four, and goes out too."""
    check(after_last_bout(durak.parse("C | 6H 6D 6S 6C AC | 7C 8C 9C |", durak.PODKIDNOY)))


@pytest.mark.parametrize(
    "text",
    [
        "H | JD AD AC 9S | JH JS | 9C 9D JC AS QC QS 9H",  # the same hands come twice, with fewer cards to draw
        "D | KD AD 9S | AS | AC 7S 7C 9D",  # so they do here
        "C | AC 7S TS AS | AH 8C | TC TD 8H 7C",  # ranks that only the stock has
        "C | 9H 9D 9S JS | JH 9C | JD JC",  # hands whose verdict would be evident without it
    ],
)
def test_a_position_with_a_stock_is_no_endgame(text):
    check(durak.parse(text, "podkidnoy refill=when-empty"))


@pytest.mark.parametrize("rules", [WITH_JOKERS, dataclasses.replace(WITH_JOKERS, may_take=False)], ids=str)
def test_jokers_in_an_endgame(rules):
    for endgame in every_position(["6H", "7H", "6S", "7S", "6C", "RJ", "BJ"], "C", rules):
        check(after_last_bout(endgame))


@pytest.mark.parametrize(
    ("hands", "outcome"),
    [
        ("6H 6S 8H 9C KS | 7S AS 7D", "1"),  # three ranks with an unbeatable card, and one without
        ("6H 6D 6S 6C AC | 7H 7D 7S 7C", "1"),  # the last rank fits only because the ace was taken
        ("6H 6S 7H 7S 8H | 9H 7D", "1"),  # more beatable cards than the defender has cards, but not in one rank
        ("6H 7H 9S | 6C", "2"),
    ],
)
def test_an_evident_verdict_needs_no_search(hands, outcome):
    solution = durak.solve(after_last_bout(durak.parse(f"C | {hands} |", durak.PODKIDNOY)))
    assert solution.outcome == outcome
    assert solution.nodes <= 2  # the root, for each of the two questions


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("S | 8H TH 8D TD 8C TC TS | 9H 9D QD 9C 8S 9S QS |", "2"),
        ("S | 6H 6D JD 6C JC 6S 9S | 9H JH AD 9C AC JS AS |", "1"),
    ],
)
def test_a_bout_has_room_for_just_six_cards(text, outcome):
    assert durak.solve(durak.parse(text, durak.PODKIDNOY)).outcome == outcome


def test_every_set_of_cards_is_piled_on():
    table = {"attacks": ["6D", "8D"], "defences": ["8C"], "taking": True}
    for endgame in every_position(["6H", "6S", "6C", "8H", "8S", "7H", "7C"], "C", durak.PODKIDNOY):
        check(durak.Position("C", endgame.hands, (), durak.PODKIDNOY, **table))


def test_the_two_questions_share_bounds_through_the_table():
    outcomes = set()
    for endgame in every_position(["6H", "7H", "8H", "6C", "7C", "8C", "7D", "8D"], "C", durak.PODKIDNOY):
        if sum(map(len, endgame.hands)) >= 6:
            analysis = durak.analyse(endgame)
            assert analysis == {move: true_outcome(endgame.play(move)) for move in endgame.legal_moves()}, endgame
            outcomes.update(analysis.values())
    assert outcomes == {"1", "2", "draw"}


@pytest.mark.parametrize("rules", [rules for rules in RULES_WITHOUT_TRANSFERS if rules.throw_ins], ids=str)
def test_positions_large_enough_for_the_fitted_order(rules):
    for deal, size in zip(durak.random_deals(8, seed=3, rules=rules, stock=2), itertools.cycle([3, 4])):
        position = durak.Position(deal.trump, [names(hand)[-size:] for hand in deal.hands], deal.stock, rules)
        check(position)


def test_node_total():
    """Any change to the search, its order or the table shows here. Both builds must agree."""
    deals = [deal for stock in (0, 4, 6) for deal in durak.random_deals(10, seed=1, rules=durak.PODKIDNOY, stock=stock)]
    assert sum(durak.solve(deal).nodes for deal in deals) == 1_129_998
