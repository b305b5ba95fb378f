"""Each shortcut of the search for one-card bouts, against the reference on every position of a small deck."""

import itertools
import random

import pytest

from pycards import durak
from tests.durak.support import (
    ALL_RULES,
    MAY_TAKE,
    PLAIN_CARDS,
    check,
    check_win,
    every_position,
    true_outcome,
    without_shortcuts,
)
from tests.reference.durak import JOKERS

RULES = [rules for rules in ALL_RULES if not rules.throw_ins]
# Without a stock, the rule for refilling makes no difference.
ENDGAME_RULES = [rules for rules in RULES if rules.refill == "when-empty"]
DRAW_RULES = [rules for rules in RULES if rules.both_out == "draw"]
TAKING_RULES = [rules for rules in RULES if rules.may_take]
CACHE_WORDS = 2**15


def before_last_answer(position):
    """The position one move early, so that the search meets it as it does any other below its root."""
    first, second = position.hands
    return durak.Position("C", [(*first, "QD"), second], position.stock, position.rules, attacker=1, attacks=["JD"])


def random_endgames(cards, stock, rules, count):
    """Of few suits as well as many, so that long suits occur."""
    chance = random.Random(cards)
    for _ in range(count):
        suits = chance.sample("HDCS", chance.randint(2, 4))
        deck = [card for card in PLAIN_CARDS if card[1] in suits and card not in ("JD", "QD")] + list(JOKERS)
        bottom = [chance.choice([card for card in PLAIN_CARDS if card[1] == "C"])] if stock else []
        dealt = chance.sample([card for card in deck if card not in bottom], cards - len(bottom)) + bottom
        cut = chance.randrange(1, cards - stock)
        yield durak.Position("C", [dealt[:cut], dealt[cut : cards - stock]], dealt[cards - stock :], rules)


@pytest.mark.parametrize(("cards", "stock"), [(2, 0), (4, 0), (6, 0), (8, 0), (10, 0), (4, 2), (6, 2), (8, 2)])
def test_the_endgame_table_is_right_and_needs_no_search(cards, stock):
    for endgame in map(before_last_answer, random_endgames(cards, stock, durak.DURNIUS, 200)):
        check(endgame)
        assert durak.solve(endgame).nodes == 0, endgame


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_endgame_table_keeps_to_its_rules_and_sizes(rules):
    for cards, stock in [(6, 0), (7, 0), (6, 1), (6, 2), (7, 2), (6, 3)]:
        for endgame in random_endgames(cards, stock, rules, 40):
            check(before_last_answer(endgame))


@pytest.mark.parametrize(("cards", "stock"), [(12, 0), (10, 2), (10, 4)])
def test_positions_just_beyond_the_endgame_table(cards, stock):
    for endgame in random_endgames(cards, stock, durak.DURNIUS, 30):
        check(before_last_answer(endgame))


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_drawing_ahead(rules):
    """With a stock that outlasts a refill, and one that does not."""
    for cards, stock in [(7, 3), (9, 5), (10, 7)]:
        for position in random_endgames(cards, stock, rules, 15):
            check(position)


@pytest.mark.parametrize("rules", ENDGAME_RULES, ids=str)
def test_running_out(rules):
    for endgame in every_position(["6H", "7H", "6S", "6C", "7C", "RJ", "BJ"], "C", rules):
        check(before_last_answer(endgame))


def test_running_out_knows_which_cards_are_beatable():
    cards = [card for card in PLAIN_CARDS if card not in ("JD", "QD")]
    for hand, answer in itertools.product(itertools.combinations(cards, 2), [*cards, *JOKERS]):
        if answer not in hand:
            check(before_last_answer(durak.Position("C", [hand, [answer]], ())))


def test_running_out_needs_no_search():
    solution = durak.solve(before_last_answer(durak.parse("C | 6H KH AH QS AS | 7H 8H 9H JS |")))
    assert (solution.outcome, solution.nodes) == ("1", 0)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_jokers(rules):
    for position in every_position(["6H", "6C", "7C", "RJ", "BJ"], "C", rules, longest_stock=2):
        check(before_last_answer(position))


@pytest.mark.parametrize(("rules", "outcome"), [(durak.DURNIUS, "2"), (MAY_TAKE, "1")], ids=str)
def test_two_jokers_win_only_if_the_other_player_must_beat(rules, outcome):
    position = before_last_answer(durak.parse("C | 7H 8H 9H TH | 6H RJ BJ |", rules))
    assert durak.solve(position).outcome == true_outcome(position) == outcome


@pytest.mark.parametrize(
    ("text", "rules", "outcome"),
    [
        ("C | 6H 7H | 6S 7S RJ | 8H 9H TH JH QH KH BJ 6C", "durnius may-take=yes", "1"),
        ("C | 6H 7H | 6S 7S 8S RJ | 8H 9H TH JH QH KH BJ 6C", "durnius may-take=yes", "2"),
        ("C | 6H 7H 8H 9H TH JH | 6S 7S 8S RJ | QH BJ 6C", "durnius may-take=yes refill=every-bout", "1"),
        ("C | 6H 7H 8H 9H TH JH | 6S 7S 8S 9S RJ | QH BJ 6C", "durnius may-take=yes refill=every-bout", "2"),
    ],
)
def test_a_taker_who_is_short_of_cards_draws_the_joker_himself(text, rules, outcome):
    check_win(durak.parse(text, rules), outcome)


@pytest.mark.parametrize("rules", TAKING_RULES, ids=str)
def test_jokers_settle_every_full_deal_without_a_search(rules):
    outcomes = set()
    for deal in durak.random_deals(100, seed=1, rules=rules):
        outcome = "1" if set(JOKERS) <= set(map(str, deal.hands[1])) else "2"
        for position in (deal, *map(deal.play, deal.legal_moves())):
            solution = durak.solve(position, node_limit=1)
            assert (solution.outcome, solution.nodes) == (outcome, 0), position
        outcomes.add(outcome)
    assert outcomes == {"1", "2"}


def test_taking_wins_a_full_deal_with_both_jokers_at_the_end_of_the_stock():
    cards = [card for card in PLAIN_CARDS if card != "6C"]
    check_win(durak.Position("C", [cards[:6], cards[6:12]], [*cards[12:], *JOKERS, "6C"], MAY_TAKE), "2")


@pytest.mark.parametrize("rules", [durak.DURNIUS, MAY_TAKE], ids=str)
@pytest.mark.parametrize(
    "deck",
    [
        "6H 7H 9H KH 6S 7S 6C 8C",
        "KH AH 6D AD 6S AS 6C AC",  # cards that are neighbours across the suits' borders
        "6C 7C 9C KC AC 6H RJ BJ",  # and next to the jokers
    ],
)
def test_equivalent_cards_and_keys_in_endgames(deck, rules):
    for endgame in every_position(deck.split(), "C", rules):
        check(endgame)


@pytest.mark.parametrize(
    "text",
    [
        "C | 6H 7H 8H JH QH KH AH AD | 9H TH 9D |",
        "C | JH 6S 7S JS KS | 8H 8S 9S TS QS AS |",
        "C | TH RJ | QH JD 7C BJ |",
        "C | 8H TH | JH 6D TC RJ BJ |",
        "C | 6D 8C 9C JC | 6S AS 6C 7C TC QC KC AC |",
        "C | AD 7C TC JC | AS 6C 8C 9C QC KC AC |",
    ],
)
def test_no_equivalent_cards_across_a_suits_border(text):
    """A node has a card in a suit's lowest place only while the whole suit is in play. The jokers follow the trumps."""
    check(durak.parse(text))


def test_a_lead_that_is_taken_has_no_equivalent():
    analysis = durak.analyse(position := durak.parse("C | AD 8D RJ | JH TH KH |"))
    assert {str(move): outcome for move, outcome in analysis.items()} == {"8D": "2", "AD": "1"}
    check(position)


@pytest.mark.parametrize("text", ["C | QS 7C AC RJ | 9D 7H JS |", "C | 7H 9H QH 9C RJ | 7S 9S |"])
def test_a_lead_that_is_beaten_stands_only_for_its_own_neighbours(text):
    check(durak.parse(text))


@pytest.mark.parametrize("rules", [durak.DURNIUS, durak.Rules(may_take=True, refill="every-bout")], ids=str)
def test_equivalent_cards_and_keys_with_cards_of_the_stock_between(rules):
    for position in every_position(["6H", "7H", "8H", "9H", "6C", "7C", "8C"], "C", rules, longest_stock=2):
        check(position)


@pytest.mark.parametrize(
    "hands",
    [
        "7H JH 9D 8C JC KC RJ | 6D 6C",
        "7H 8H 7D TD TC KC AC BJ | KH RJ",
        "7H AH 6C 8C JC RJ | QH KH 7C BJ",
        "TH 9D AD QC | 6D KD 8C TC AC BJ",
    ],
)
def test_nodes_that_differ_only_in_the_defenders_trumps_or_jokers(hands):
    check(durak.parse(f"C | {hands} |"))


@pytest.mark.parametrize("rules", DRAW_RULES, ids=str)
def test_who_attacks_last_in_a_draw(rules):
    outcomes = set()
    for position in every_position(["6H", "7H", "8H", "6C", "7C", "8C"], "C", rules, longest_stock=1):
        for start in (position, before_last_answer(position)):
            check(start)
            outcomes.add(true_outcome(start))
    assert outcomes == {"1", "2", "draw"}


def test_large_hands_that_differ_only_in_their_trumps():
    plain = [card for card in PLAIN_CARDS if card[1] != "C"][:19]
    trumps = ["6C", "7C", "TC", "JC", "AC"]
    for pair in itertools.combinations(trumps, 2):
        check(durak.Position("C", [[*pair, "BJ"], [card for card in plain + trumps if card not in pair]], ()))


@pytest.mark.parametrize(("rules", "stock"), [(durak.Rules(both_out="draw"), 26), (MAY_TAKE, 10)], ids=str)
def test_long_searches_agree_with_and_without_room_in_the_table(rules, stock):
    solutions = map(durak.solve, durak.random_deals(1000, seed=2, rules=rules, stock=stock))
    long = list(itertools.islice((each for each in solutions if 1.2 < each.nodes / CACHE_WORDS < 8), 5))
    assert len(long) == 5
    for solution in long:
        assert durak.solve(solution.position, memory_mb=0.002).outcome == solution.outcome


def test_searches_that_start_again_agree_with_the_plainest():
    solutions = map(durak.solve, durak.random_deals(1000, seed=2, rules="durnius jokers=no may-take=yes", stock=2))
    restarted = list(itertools.islice((each for each in solutions if each.nodes > 1000), 8))
    assert {solution.outcome for solution in restarted} == {"1", "2"}
    for solution in restarted:
        assert solution.outcome == without_shortcuts(solution.position).outcome, solution.position


@pytest.mark.parametrize(
    "text",
    [
        "D | 7D JD JC KC AC 6S | 7H KH QD 6C 8C AS"
        " | 9H QS 7S 8H JH TH KD TS AH 6H 8S AD KS 9S TC QC 7C 8D QH 9C RJ JS 6D 9D BJ TD",
        "H | 7H 8H 9H AH KC AS | 6C 9C TC AC 9S KS"
        " | 8S TH 7D 7C KD JH 8D 6D QD TD AD 6S 8C QC QS TS 7S JC QH BJ RJ JS 9D JD 6H KH",
    ],
    ids=["diamonds", "hearts"],
)
def test_the_two_questions_do_not_share_the_table(text):
    """Draws that take long enough to reach the table. One with no room cannot carry an answer far."""
    deal = durak.parse(text, "durnius both-out=draw")
    assert durak.solve(deal).outcome == durak.solve(deal, memory_mb=0.002).outcome == "draw"


@pytest.mark.parametrize(("rules", "stock", "total"), [(durak.DURNIUS, 26, 532_946), (MAY_TAKE, 4, 28_873)], ids=str)
def test_node_total(rules, stock, total):
    """Any change to the search, its order or the table shows here. Both builds must agree."""
    assert sum(durak.solve(deal).nodes for deal in durak.random_deals(100, seed=1, rules=rules, stock=stock)) == total
