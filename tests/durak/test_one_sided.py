"""A game that is known from one seat, and its record."""

import pickle
import random

import pytest

from pycards import IllegalMoveError, InputError, durak
from tests.durak.support import ALL_RULES, HOUSE_RULES, played

RECORD = """\
Durak game, version 2
rules podkidnoy
deal C | 6H 8H KD TC 8S AS | ?????? | ??????7C
 1. 8H/9H 8S take draw 6D 7S
 2. 6H/JH done draw QH
"""


def same(one, other):
    return (one, one.history) == (other, other.history)


def follow(mine, whole, seat):
    """Tells the one-sided game of the whole one's last move, as a player at the table would."""
    mine.play(whole.moves[-1])
    view = whole.view(seat)
    if mine.view(seat).adding != view.adding or mine.view(seat).attacks != view.attacks:
        mine.play("done")
    if mine.to_draw:
        mine.draw([card for card in dict(whole.bouts[-1].draws)[seat] if card != whole.start.stock[-1]])
    if whole.outcome and not same(mine.view(seat), view):
        mine.play(view.history[-1].cards[0])


@pytest.mark.parametrize("rules", ALL_RULES + HOUSE_RULES, ids=str)
def test_each_seat_s_game_and_record_give_the_views_of_the_whole_game(rules):
    rng = random.Random(str(rules))
    whole = durak.Game(next(durak.random_deals(1, rng.getrandbits(32), rules)))
    sides = [durak.Game(whole.view(seat)) for seat in (0, 1)]
    while not whole.outcome:
        whole.play(rng.choice([durak.lowest_card, durak.random_move])(whole.view(whole.position.to_move), rng))
        for seat, mine in enumerate(sides):
            follow(mine, whole, seat)
            assert same(mine.view(seat), whole.view(seat))
            assert (mine.outcome, mine.position) == (whole.outcome, whole.view(seat).position)
            if whole.outcome or rng.random() < 0.05:
                text = whole.text(cards := rng.choice(["en", "lt", "ru"]), seat=seat)
                assert text == mine.text(cards)
                assert durak.parse_game(text) == mine == pickle.loads(pickle.dumps(mine))
                assert same(durak.parse_game(text).view(seat), whole.view(seat))


@pytest.mark.parametrize("rules", ["durnius", "podkidnoy", "perevodnoy"])
def test_the_bot_is_as_well_informed_by_a_record_as_by_the_whole_game(rules):
    game, rng = durak.Game(next(durak.random_deals(1, 4, rules))), random.Random(3)
    for _ in range(10):
        game.play(durak.lowest_card(game.view(game.position.to_move), rng))
    seat = game.position.to_move
    views = game.view(seat), durak.parse_game(game.text(seat=seat)).view(seat)
    assert durak.advise(views[0], work=2000) == durak.advise(views[1], work=2000)


def test_a_record_whose_deal_leaves_out_the_discards():
    game = durak.parse_game(RECORD)
    assert (game.seat, game.to_draw, game.position, game.outcome) == (0, 0, None, None)
    assert str(game.view(0)) == "C | QH 6D KD TC 7S AS | 8H 9H 8S ? ? ? ? | ? ? ? 7C | attacker 2 | discarded 6H JH"
    assert [bout.draws for bout in game.bouts] == [((0, ("6D", "7S")),), ((0, ("QH",)),)]
    assert str(game).splitlines()[::5] == [
        "Durak game, version 2",
        f" 1. {'8H/9H 8S take draw 6D 7S':<42} # player 1 leads",
    ]
    with pytest.raises(ValueError, match="known only as seat 0 sees it"):
        game.view(1)


def test_the_drawn_cards_are_named_before_play_goes_on_and_undone_with_their_move():
    game = durak.parse_game(RECORD.removesuffix(" draw QH\n"))
    assert (game.to_draw, game.view(0).legal_moves(), pickle.loads(pickle.dumps(game))) == (1, (), game)
    with pytest.raises(IllegalMoveError, match="must be named first"):
        game.play("8H")
    game.draw([durak.Card("QH")])
    assert (game == durak.parse_game(RECORD), game.undo(), "QH" in game.view(0).unseen) == (True, "done", True)


@pytest.mark.parametrize(
    "bouts",
    [
        "8H/9H 8S take draw 7S 6D\n6H/JH draw QH",
        "1) 8h 8s 9h take\ndraw 6d7s\n2) 6h jh pass\nDraws: qh",
        "8♥ 8♠ beat 9♥ беру добор 6♦, 7♠ # two\n6H?/JH! бито drew QH",
        "8H/9H 8S take done draw 6D 7S\r\n6H/JH done draw QH\r\n",
    ],
)
def test_it_is_read_in_the_spellings_of_a_whole_record(bouts):
    head = "Friday\nrules: podkidnoy\nC | 6H 8H KD TC 8S AS | ? ? ? ? ? ? | ??????7C\n"
    assert durak.parse_game(head + bouts) == durak.parse_game(RECORD)


@pytest.mark.parametrize(
    ("bouts", "cause"),
    [
        ("8H/AS", "line 3: the rival cannot hold AS: it is in your hand"),
        ("8H/7C", "the rival cannot hold 7C: it is at the bottom of the stock"),
        ("8H/7H", "7H does not beat 8H"),
        ("9H", "you do not hold 9H"),
        ("6H/7H draw 9D\n7H", "line 4: the rival cannot hold 7H: it is among the discards"),
        ("6H/7H\n9D", "line 3: the cards that were drawn are missing: add 'draw' and 1 of them"),
        ("6H/7H draw 9D TD", "that is 1, not 2"),
        ("6H/7H draw 9D 9D", "9D is named twice"),
        ("6H/7H draw KD", "KD cannot have been drawn: it is in your hand"),
        ("6H/7H draw RJ", "RJ cannot have been drawn: it is not in the deck"),
        ("6H/7H draw", "'draw' needs the cards"),
        ("6H draw 9D", "the bout is not over, but cards are drawn"),
        ("draw 9D", "9D cannot have been drawn: there is no card to name"),
        ("hands open", "cannot start a game with open hands"),
    ],
)
def test_a_card_that_cannot_be_there_is_refused_with_the_cause(bouts, cause):
    with pytest.raises(InputError, match=cause):
        durak.parse_game(f"rules podkidnoy\nC | 6H 8H KD TC 8S AS | ?????? | ??????7C\n{bouts}")


def test_a_reply_or_a_draw_shows_that_the_rival_is_done():
    game = durak.Game(durak.parse_view("C | ? ? | 7H 9D | ? ? ? ? ? ? ? ? ? ? 7C", "perevodnoy"))
    game.play("6H")
    with pytest.raises(IllegalMoveError, match="9D does not beat 6H"):
        game.play("9D")
    assert game.moves == ("6H",)
    game.play("7H")
    game.draw("6S 7S 8S 9S TS")
    assert (game.moves, len(game.view(1).hand)) == (("6H", "done", "7H", "done"), 6)


def test_the_bottom_card_may_be_named_or_left_out():
    head = "rules podkidnoy\nC | 6H | ? ? | ? 7C\n6H take draw "
    assert durak.parse_game(head + "7C 9D") == durak.parse_game(head + "9D")


def test_a_rival_who_must_beat_is_held_to_his_takes():
    game = durak.Game(played("C | AH 7D | 6D 8S | 6C 9S 7C", "AH, take, 7D", "durnius").view(0))
    with pytest.raises(IllegalMoveError, match="cannot hold 6C: he would have had to beat with it"):
        game.play("6C")
    game = durak.Game(played("C | AH 7D | 6C 8C | 6D 9C 7C", "AH", "durnius").view(0))
    with pytest.raises(IllegalMoveError, match="the rival cannot take"):
        game.play("take")


@pytest.mark.parametrize("jokers", ["RJ", "RJ BJ"])
def test_a_rival_who_is_left_with_jokers_shows_them(jokers):
    whole = played(f"C | 6H 7D 8D | 7H {jokers} | 6S 7S 7C", "6H, 7H", "durnius")
    mine = durak.parse_game(whole.text(seat=0))
    assert (whole.outcome, mine.outcome, mine.view(0).sample(random.Random(1)).outcome) == ("1", "1", "1")
    assert same(mine.view(0), whole.view(0))
    assert mine.view(0).history[-1] == (1, "show", tuple(jokers.split()))
    assert pickle.loads(pickle.dumps(mine)) == mine
    assert whole.view(1).sample(random.Random(1)).outcome == durak.parse_game(whole.text(seat=1)).outcome == "1"


def test_a_repetition_draws_while_cards_are_unseen():
    circle = "6H, transfer 6D, done, take, done, 6S, transfer 6D, done, take, done"
    whole = played("S | 6H 7H 8H 9H TH JH QH | 6D 6S 7D 8D 9D TD JD | AH AD AS", f"{circle}, {circle}", "perevodnoy")
    assert [durak.parse_game(whole.text(seat=seat)).outcome for seat in (0, 1)] == ["draw", "draw"]


@pytest.mark.parametrize(("stock", "open_hands"), [("7C", False), ("6S 7S 7C", True)])
def test_a_seat_that_sees_every_card_has_a_whole_record(stock, open_hands):
    game = played(f"C | 6H 7D | 7H 8D | {stock}", "6H", open_hands=open_hands)
    assert game.text(seat=1) == str(game) == str(durak.Game(game.view(1)))
    assert str(game).startswith("Durak game, version 1")
