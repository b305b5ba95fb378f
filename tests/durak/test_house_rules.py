"""The 24-card deck, the short first bout, several unbeaten cards, and rules by name."""

import dataclasses
import io
import random

import pytest

from pycards import IllegalMoveError, InputError, durak
from tests.durak.support import (
    ALL_RULES,
    HOUSE_RULES,
    after,
    check,
    check_win,
    choices,
    every_position,
    random_game,
    to_reference,
)
from tests.reference import durak as reference

APPS = durak.Rules.named("podkidnoy deck=24 first-bout=5")


@pytest.mark.parametrize("rules", ALL_RULES + HOUSE_RULES, ids=str)
def test_rules_are_read_from_their_names(rules):
    assert durak.Rules.named(str(rules)) == durak.Rules.named(f" {rules} ".upper()) == rules


def test_names_serve_wherever_rules_do():
    assert str(APPS) == "podkidnoy deck=24 first-bout=5"
    text, name = "S | 9H | TH |", str(APPS)
    positions = [
        durak.parse(text, name),
        durak.Position("S", ["9H", "TH"], rules=name),
        next(durak.read(io.StringIO(text), name)),
        next(durak.read_entries(io.StringIO(text), name)).position,
        next(durak.random_deals(1, rules=name)),
    ]
    assert [position.rules for position in positions] == [APPS] * 5


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("durnius deck=24", "the 24-card deck has no jokers"),
        ("durnius first-bout=5", "needs rules with throw-ins"),
        ("durnius transfers=yes", "transfers need throw-ins"),
        ("perevodnoy may-take=no", "transfers need throw-ins and a defender who may take"),
        ("podkidnoy deck=52", "'deck=52' is not a switch"),
        ("podkidnoy deck=24 deck=36", "deck=36 contradicts deck=24"),
        ("poker", "must be durnius, podkidnoy or perevodnoy, not 'poker'"),
        ("", "must be durnius"),
    ],
)
def test_rules_that_make_no_sense_are_refused(name, cause):
    with pytest.raises(ValueError, match=cause):
        durak.parse("S | 9H | TH |", name)


def test_the_short_deck_is_nine_to_ace_in_the_dealer_and_both_formats():
    for deal in durak.random_deals(20, seed=1, rules=APPS):
        cards = {*deal.hands[0], *deal.hands[1], *deal.stock}
        assert (len(deal.stock), len(cards), min(card.rank for card in cards)) == (12, 24, 9)
        assert durak.parse(deal.text("judge"), APPS) == durak.parse(str(deal), APPS) == deal
    with pytest.raises(InputError, match="8H is not in the 24-card deck"):
        durak.parse("S | 9H | 8H |", APPS)


FIRST_BOUT = "S | 9H 9D 9C 9S TD TC | TH JH QH KH AH TS | JD QD KD AD JC QC KC AC JS QS KS AS"
FIVE_CARDS = "9H TH 9D take 9C 9S TD"


def test_the_first_bout_is_short_until_a_card_is_discarded():
    assert not after(FIRST_BOUT, FIVE_CARDS, APPS).attacks
    assert choices(FIRST_BOUT, FIVE_CARDS, dataclasses.replace(APPS, first_bout=6)) == "TC done"
    assert choices(FIRST_BOUT.replace("JD ", ""), FIVE_CARDS, APPS) == "TC done"
    with pytest.raises(InputError, match="TC cannot be added: the first bout has at most 5 attack cards"):
        durak.parse("S | | JH QH KH AH TS |" + FIRST_BOUT.rpartition("|")[2] + "| table 9H/TH 9D 9C 9S TD TC", APPS)


FOUR_BEATEN = "S | TD TC | QH QD QC KH KD KC AH AD AC 9S JS QS KS AS | | table 9H/TS 9D/JD 9C/JC TH/JH"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("S | JH KH AH KD AD KS | 9H TH QH 9D TD JD QD 9C TC JC QC KC AC 9S TS JS QS AS |", "podkidnoy may-take=no"),
        (FOUR_BEATEN, "podkidnoy"),
        (FOUR_BEATEN, "perevodnoy"),
    ],
)
def test_the_search_keeps_to_the_short_first_bout(text, name):
    """The attacker wins only if he may lay a sixth card."""
    check_win(durak.parse(text, f"{name} deck=24 first-bout=5"), "2")
    check_win(durak.parse(text, f"{name} deck=24 first-bout=6"), "1")


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_whole_games_follow_the_reference(rules):
    chance = random.Random(1)
    for deal in durak.random_deals(10, seed=1, rules=rules):
        for position in random_game(deal, chance):
            state = to_reference(position)
            successors = {str(move): to_reference(position.play(move)) for move in position.legal_moves()}
            assert successors == {move: reference.play(state, move) for move in reference.moves(state)}
            if sum(map(len, (*position.hands, position.stock, position.attacks, position.defences))) <= 6:
                check(position)


def test_cards_laid_together_are_answered_in_order():
    position = durak.parse("S | KD | 9H 9D 7S | | table 8D 8H", "podkidnoy")
    assert (position.to_move, position.legal_moves()) == (1, ("9D", "7S", "take"))
    assert str(position.play("9D")) == "S | KD | 9H 7S | | table 8D/9D 8H"
    with pytest.raises(InputError, match="7D cannot be added: its rank is not on the table"):
        durak.parse("S | KD | 9H 9D 7S | | table 8D 7D", "podkidnoy")
    with pytest.raises(IllegalMoveError, match="9H does not beat 8D"):
        position.play("9H")


@pytest.mark.parametrize("rules", ["podkidnoy", "podkidnoy may-take=no", "perevodnoy"])
@pytest.mark.parametrize("table", ["8H 8D", "8D 8H", "8H/9H 8D 9D"])
def test_every_small_ending_with_several_unbeaten_cards(table, rules):
    for endgame in every_position(["TH", "TD", "8C", "8S", "7C"], "C", durak.PODKIDNOY):
        if len(endgame.hands[1]) >= 2 and ("/" not in table or rules != "perevodnoy" or "7C" not in str(endgame)):
            check(durak.parse(f"{endgame} | table {table}", rules))
