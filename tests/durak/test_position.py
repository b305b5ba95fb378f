"""Positions, cards, moves and rules as values."""

import copy
import dataclasses
import pickle

import pytest
from hypothesis import given

from pycards import InputError, durak
from tests.durak.support import ALL_RULES, games, names

EXAMPLE = durak.parse("C | 6H 8H TC | 6S RJ KC | KH 7C")


@given(games(largest_hand=8, longest_stock=8))
def test_every_position_of_a_game_round_trips(game):
    for position in game:
        fields = ("trump", "hands", "stock", "rules", "attacker", "attacks", "defences", "taking", "adding")
        copies = [
            durak.parse(str(position), position.rules),
            durak.parse(position.text(cards="lt"), position.rules, cards="lt"),
            durak.Position(**{field: getattr(position, field) for field in fields}),
            pickle.loads(pickle.dumps(position)),
        ]
        assert copies == [position] * 4
        assert {hash(other) for other in copies} == {hash(position)}
        assert {(other.outcome, other.legal_moves()) for other in copies} == {
            (position.outcome, position.legal_moves())
        }
    assert len(set(game)) == len(game) or game[0].rules.transfers


def test_attributes():
    assert EXAMPLE.trump is durak.Suit.CLUBS
    assert [names(hand) for hand in EXAMPLE.hands] == [("6H", "8H", "TC"), ("KC", "6S", "RJ")]
    assert names(EXAMPLE.stock) == ("KH", "7C")
    assert repr(EXAMPLE) == "<Position 'C | 6H 8H TC | KC 6S RJ | KH 7C' under durnius>"
    assert durak.Position("♣", ["6h 8h 10c", {"6S", durak.Card("RJ"), "KC"}], ["KH", "7C"]) == EXAMPLE
    assert durak.parse(str(EXAMPLE), dataclasses.replace(durak.DURNIUS, may_take=True)) != EXAMPLE


def test_cards_and_moves():
    ten = durak.Card("10♥")
    assert (ten.name, ten.rank, ten.suit, ten.text("lt")) == ("TH", 10, durak.Suit.HEARTS, "10S")
    assert (durak.Card("JJ", "lt").name, durak.Card("BJ").rank, durak.Card("BJ").suit) == ("BJ", None, None)
    assert durak.Move(ten) == durak.Move("th") == durak.Move("10S", "lt")
    assert (durak.Move(ten).card, durak.Move(" TAKE ").card, str(durak.Move("Done"))) == (ten, None, "done")


def test_a_card_its_move_and_their_name_are_interchangeable():
    for ten in (durak.Card("TC"), durak.Move("TC"), "TC"):
        assert ten in EXAMPLE.legal_moves()
        assert ten in EXAMPLE.hands[0]
        assert durak.analyse(EXAMPLE)[ten] == durak.solve(EXAMPLE.play(ten)).outcome
    assert sorted(map(durak.Card, ["RJ", "6S", "AH", "TH"])) == ["TH", "AH", "6S", "RJ"]


def test_a_comment_among_cards_ends_with_its_line():
    assert durak.Position("S", ["6H # low\n7H", "8D"]).hands[0] == ("6H", "7H")


@pytest.mark.parametrize(
    ("value", "field"),
    [
        (EXAMPLE, "trump"),
        (durak.Card("6H"), "name"),
        (durak.Move("take"), "name"),
        (durak.PODKIDNOY, "may_take"),
        (durak.solve(EXAMPLE), "outcome"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_are_immutable_hashable_and_picklable(value, field):
    assert {value, copy.deepcopy(value), pickle.loads(pickle.dumps(value))} == {value}
    with pytest.raises(AttributeError):
        setattr(value, field, None)


def test_every_rule_set_has_its_own_name():
    assert len(set(map(str, ALL_RULES))) == len(ALL_RULES)


@pytest.mark.parametrize(
    ("bout", "cause"),
    [
        ("table 8H/7D", "7D does not beat 8H"),
        ("table 8H/9H 7D", "7D cannot be added: its rank is not on the table"),
        ("table 8H/9H 8D/9D 8C/9C 9S", "9S cannot be added: a bout has at most 6 attack cards, and no more than"),
        ("table 8H/9H 8D", "8D cannot be added: a bout has at most 6 attack cards, and no more than"),
        ("table 8H8D/9H", "on the table, a beaten card has the one card that beat it"),
        ("table 8H/", "on the table, a beaten card has the one card that beat it"),
        ("table 8H/9H taking", "the defender is taking, but no card on the table is unbeaten"),
        ("table 8H 8D taking", "the defender had no cards when the bout began"),
        ("table 6C", "6C appears twice"),
        ("attacker 3", "the attacker must be 1 or 2, not '3'"),
        ("attacker 1 | attacker 2", "the field 'attacker' appears twice"),
        ("2", "a field after the stock must start with 'attacker' or 'table', not '2'"),
    ],
)
def test_an_impossible_bout_is_refused_with_the_cause(bout, cause):
    with pytest.raises(InputError, match=f"^{cause}"):
        durak.parse(f"S | 6C | | | {bout}", durak.PODKIDNOY)


@pytest.mark.parametrize(
    ("bout", "cause"),
    [
        ("table RJ", "RJ is a joker, and a joker cannot attack"),
        ("table 8H taking", "8H must be beaten, since AH can do it"),
        ("table 8H/9H", "the bout is over"),
        ("table 8H/9H 8D", "8D cannot be added: under these rules a bout has one attack card"),
    ],
)
def test_an_impossible_bout_of_one_card_is_refused_with_the_cause(bout, cause):
    with pytest.raises(InputError, match=f"^{cause}"):
        durak.parse(f"S | 6C | AH AD | | {bout}")


def test_deals_are_the_same_in_every_release():
    assert [str(deal) for deal in durak.random_deals(2, seed=1, stock=2)] == [
        "H | JH 7D JD 6C KC 7S | KD 7C 9C QC TS BJ | 6H 8H",
        "H | KH AH AD KC AC RJ | 9D 6C JS KS AS BJ | 7S 7H",
    ]
    assert (
        str(next(durak.random_deals(1, seed=-1, rules=durak.PODKIDNOY, stock=0)))
        == "H | 7H 6D 8D QC QS KS | 9D JD QD AD KC TS |"
    )


@pytest.mark.parametrize("rules", [durak.DURNIUS, durak.PODKIDNOY], ids=str)
def test_a_deal_has_the_whole_deck_and_seats_the_lowest_trump_first(rules):
    for deal in durak.random_deals(200, seed=2, rules=rules):
        assert len({*deal.hands[0], *deal.hands[1], *deal.stock}) == (38 if rules.jokers else 36)
        first, second = (min((c.rank for c in hand if c.suit == deal.trump), default=99) for hand in deal.hands)
        assert first <= second
        assert durak.parse(deal.text("judge"), rules) == deal


def test_a_deep_copy_of_a_game_plays_on_by_itself_and_keeps_what_was_added():
    game = durak.Game(durak.parse("S | 6H 7H | 8H 9H |"))
    game.play("6H")
    game.notes = ["mine"]
    other = copy.deepcopy(game)
    other.play("8H")
    other.notes.append("other")
    assert (game.moves, game.notes, other.moves, other.notes) == (("6H",), ["mine"], ("6H", "8H"), ["mine", "other"])
