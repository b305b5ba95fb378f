"""Each rule's edges by name, and the kernel's moves against the reference's."""

import dataclasses
import itertools
import sys

import pytest
from hypothesis import given, settings

from pycards import IllegalMoveError, durak
from pycards.durak.kernel import Game
from tests.durak.support import ALL_RULES, MAY_TAKE, PLAIN_CARDS, after, choices, games, names, to_reference
from tests.reference import durak as reference

EVERY_BOUT = dataclasses.replace(durak.DURNIUS, refill="every-bout")


@pytest.mark.parametrize("hand", ["RJ", "BJ", "RJ BJ"])
@pytest.mark.parametrize("stock", ["", "7H 8S"])
def test_an_attacker_with_only_jokers_loses(hand, stock):
    position = durak.parse(f"S | {hand} | 6H | {stock}")
    assert (position.outcome, position.legal_moves()) == ("2", ())


def test_a_joker_is_never_led():
    assert choices("S | 6H RJ BJ | 7H |", "") == "6H"


@pytest.mark.parametrize(("trump", "joker"), [("H", "RJ"), ("D", "RJ"), ("C", "BJ"), ("S", "BJ")])
def test_the_joker_of_the_trumps_colour_beats_every_card(trump, joker):
    assert {choices(f"{trump} | {card} | {joker} |", card) for card in PLAIN_CARDS} == {joker}


@pytest.mark.parametrize(("trump", "joker", "suits"), [("H", "BJ", "CS"), ("S", "RJ", "HD")])
def test_the_other_joker_beats_only_its_own_colour(trump, joker, suits):
    for card in PLAIN_CARDS:
        assert choices(f"{trump} | {card} | {joker} |", card) == (joker if card[1] in suits else "take")


def test_a_higher_card_of_the_suit_or_any_trump_beats():
    assert choices("S | 9H | 8H TH AD 6S |", "9H") == "TH 6S"
    assert choices("S | 9S | AH 8S TS |", "9S") == "TS"


def test_the_two_forms_of_the_rule_of_beating_agree():
    """Beating is a matter of one card against one, so pairs would show any interference within a hand."""
    kernel = sys.modules[Game.__module__]
    for first, second in itertools.product(range(38), repeat=2):
        by_card, by_hand = kernel.beatable_both_ways(1 << first | 1 << second)
        assert by_card == by_hand


def test_a_defender_who_can_beat_must_unless_he_may_take():
    assert choices("S | 9H | TH |", "9H") == "TH"
    assert choices("S | 9H | TH |", "9H", MAY_TAKE) == "TH take"


def test_beating_passes_the_attack_and_taking_does_not():
    assert str(after("S | 6H 6D | 7H 7C |", "6H 7H")) == "S | 6D | 7C | | attacker 2"
    assert str(after("S | 6H 6D | 7H 7C |", "6D take")) == "S | 6H | 7H 6D 7C |"


def test_nobody_draws_until_a_hand_is_empty_unless_refilling_every_bout():
    assert str(after("S | 6H 6D | 7H 7C | 8S", "6H 7H")) == "S | 6D | 7C | 8S | attacker 2"
    assert str(after("S | 6H 6D | 7H 7C | 8S", "6H 7H", EVERY_BOUT)) == "S | 6D 8S | 7C | | attacker 2"


def test_the_bouts_attacker_draws_first_and_the_stock_runs_out_mid_draw():
    position = after("S | 7H | 6H 6D | 6C 7C 8C 9C TC JC QS | attacker 2", "6H 7H")
    assert str(position) == "S | JC QS | 6D 6C 7C 8C 9C TC |"


def test_a_hand_of_six_or_more_draws_nothing():
    position = after("S | AH | 6D 7D 8D 9D TD JD | 6C 7C 8C 9C TC JC QS", "AH take")
    assert str(position) == "S | 6C 7C 8C 9C TC JC | AH 6D 7D 8D 9D TD JD | QS"


def test_a_player_who_is_left_nothing_to_draw_wins():
    assert after("S | 6H | 7H | 8S", "6H 7H").outcome == "2"


@pytest.mark.parametrize(("text", "attacker"), [("S | 6H | 7H |", "1"), ("S | 7H | 6H | | attacker 2", "2")])
def test_both_out_together(text, attacker):
    assert after(text, "6H 7H").outcome == attacker
    assert after(text, "6H 7H", dataclasses.replace(durak.DURNIUS, both_out="draw")).outcome == "draw"


def test_neighbouring_cards_differ_when_they_are_taken():
    analysis = durak.analyse(durak.parse("C | AD 8D RJ | JH TH KH |"))
    assert analysis == {durak.Move("8D"): "2", durak.Move("AD"): "1"}


def test_a_throw_in_has_a_rank_that_is_on_the_table():
    assert choices("S | 6H 6D 7C 8C | 7H 9D 9C |", "6H 7H", durak.PODKIDNOY) == "6D 7C done"


def test_cards_may_be_added_to_those_being_taken():
    position = after("S | 6H 6D 6C 8C | 7H 9D 9C |", "6H take 6D done", durak.PODKIDNOY)
    assert str(position) == "S | 6C 8C | 6H 7H 6D 9D 9C |"


def test_a_bout_has_no_more_attacks_than_the_defender_held():
    assert str(after("S | 6H 6D 6C | 7H 9D |", "6H take 6D", durak.PODKIDNOY)) == "S | 6C | 6H 7H 6D 9D |"


def test_a_bout_has_at_most_six_attacks():
    position = after(
        "S | 6H 6D 6C 6S 7D 7C 7S | 7H 8H 9H TH JH QH KH AH |", "6H 7H 6D take 6C 6S 7D 7C", durak.PODKIDNOY
    )
    assert (names(position.hands[0]), position.attacks) == (("7S",), ())


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ("", "7H", "the attacker does not hold 7H"),
        ("", "RJ", "RJ is a joker, and a joker cannot attack"),
        ("", "take", "only the defender can take"),
        ("", "done", "the attacker must lead a card"),
        ("", "ZZ", "'ZZ' is not a card, 'take' or 'done'"),
        ("6H", "6D", "the defender does not hold 6D"),
        ("6H", "9D", "9D does not beat 6H"),
        ("6H", "take", "6H must be beaten, since 7H can do it"),
        ("6H", "done", "the defender must beat or take"),
        ("6H 7H", "8C", "8C cannot be added: its rank is not on the table"),
        ("6H 7H 6D 9D", "8C", "the game is over"),
    ],
)
def test_an_illegal_move_is_explained(moves, move, cause):
    position = after("S | 6H 6D 8C RJ | 7H 9D |", moves, dataclasses.replace(durak.DURNIUS, throw_ins=True))
    with pytest.raises(IllegalMoveError) as refusal:
        position.play(move)
    assert str(refusal.value) == cause


@given(games(largest_hand=9, longest_stock=12))
@settings(max_examples=200)
def test_games_follow_the_reference(game):
    for position in game:
        state = to_reference(position)
        assert (position.to_move, position.outcome) == (reference.to_move(state), reference.outcome(state))
        successors = {str(move): to_reference(position.play(move)) for move in position.legal_moves()}
        assert successors == {move: reference.play(state, move) for move in reference.moves(state)}


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_move_counts_to_a_fixed_depth(rules):
    def count(node, depth, moves, play):
        return sum(count(play(node, move), depth - 1, moves, play) for move in moves(node)) if depth else 1

    deal = next(durak.random_deals(1, seed=3, rules=rules))
    expected = count(to_reference(deal), 5, reference.moves, reference.play)
    assert count(deal, 5, durak.Position.legal_moves, durak.Position.play) == expected > 100
