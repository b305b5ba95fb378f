"""What a seat knows: all of it, and nothing else."""

import itertools
import pickle
import random
from collections import Counter

import pytest

from pycards import InputError, durak
from pycards.durak.view import stand_in
from tests.durak.game_texts import VIEWS, check_view, mutants
from tests.durak.support import ALL_RULES, HOUSE_RULES, names, played

MUST_BEAT = "podkidnoy may-take=no"


def assert_fits(position, view):
    rival = position.hands[1 - view.seat]
    for name in ("rules", "trump", "attacker", "attacks", "defences", "taking", "adding", "to_move"):
        assert getattr(position, name) == getattr(view, name)
    assert (position.hands[view.seat], len(rival)) == (view.hand, view.rival_size)
    assert set(view.seen) <= set(rival) <= {*view.seen, *view.unseen}
    for known, card in zip(view.stock, position.stock, strict=True):
        assert card == known if known else card in view.unseen
    assert view.legal_moves() == (position.legal_moves() if position.to_move == view.seat else ())


@pytest.mark.parametrize("rules", ALL_RULES + HOUSE_RULES, ids=str)
def test_each_view_of_a_game_fits_it_and_survives_its_text(rules):
    chance = random.Random(str(rules))
    game = durak.Game(next(durak.random_deals(1, 1, rules, stock=8)))
    face_up = {game.start.stock[-1]}
    while True:
        for seat in (0, 1):
            view, position = game.view(seat), game.position
            assert durak.parse_view(str(view), rules) == view
            for fitting in (position, view.sample(chance), stand_in(view)[0]):
                assert_fits(fitting, view)
            rival = set(position.hands[1 - seat])
            assert set(view.seen) == (rival if len(position.stock) <= 1 else rival & face_up)
            if len(position.stock) > 2:
                assert set(view.unseen) == {*rival, *position.stock} - face_up
        if game.outcome:
            break
        game.play(chance.choice(position.legal_moves()))
        face_up.add(game.moves[-1].card)


def test_games_that_differ_only_in_unseen_cards_give_the_same_view():
    moves = "6H,take,8H,9H,done"
    games = [
        played("C | 6H 8H 8S TC AS KD | 9H 7D JS QS KS AD | 6D 7S TH JH QH KH 7C", moves),
        played("C | 6H 8H 8S TC AS KD | 9H KH QH JH QS KS | 6D 7S JS AD 7D TH 7C", moves),
    ]
    first, second = (game.view(0) for game in games)
    assert str(first).startswith("C | 6D KD TC 7S 8S AS | 6H ? ? ? ? ? | ? ? ? ? 7C | attacker 2 | discarded 7H 8H 9H")
    for way in (lambda view: view, str, hash, pickle.dumps, stand_in, lambda view: view.sample(random.Random(1))):
        assert way(first) == way(second)
    assert pickle.loads(pickle.dumps(first)) == first
    assert games[0].view(1) != games[1].view(1)


def test_counting_shows_both_hands_and_undoing_forgets():
    game = played("C | 6H 8H | 7H 9D | AH KH QH JH TH 9H 6S 7S 7C", "6H,take")
    assert str(game.view(0)) == "C | 8H TH JH QH KH AH | 6H 7H 9H 9D 6S 7S | 7C"
    assert game.view(0).position == game.position
    game.undo()
    assert (game.view(0).seen, game.view(0).bottom, game.view(0).position) == ((), "7C", None)


def test_a_game_from_mid_bout_remembers_the_table():
    game = played("C | 8H 9S | 7D 8D 9D TD JD QD | AH KH QH JH TH 9H 7C | table 6H", "take")
    assert game.view(0).seen == ("6H",)
    assert len(game.view(0).discarded) == 36 - 16


def test_open_hands_show_the_stock_too():
    deal = next(durak.random_deals(1, 1))
    view = durak.Game(deal, open_hands=True).view(1)
    assert (view.stock, view.unseen, view.position, view.legal_moves()) == (deal.stock, (), deal, ())
    assert (str(view), str(durak.View.of(deal))) == (f"{deal} | seat 2", str(deal))
    assert view == durak.View.of(deal, 1) != durak.View.of(deal)


def test_a_typed_view_may_leave_out_discards():
    view = durak.parse_view("c | as 6h 8h tc | ??kc?? | ? js ? 7c | discarded 7S, 6S  # mine", "podkidnoy")
    assert str(view) == "C | 6H 8H TC AS | KC ? ? ? ? | ? JS ? 7C | discarded 6S 7S"
    assert (view.seat, view.rival_size, view.stock_size, view.stock) == (0, 5, 4, (None, "JS", None, "7C"))
    assert len(view.unseen) == 36 - 9
    assert stand_in(view)[1] == bytes(card._number for card in view.unseen)
    assert [durak.parse_view(view.text(cards), "podkidnoy") for cards in ("lt", "ru")] == [view, view]


def test_the_first_bout_is_short_only_while_no_card_is_missing():
    line = "S | 7C | ? | {} AS | table 6H/7H 6D/7D 6C/8C 8H/9H 8D/9D"
    whole, short = (durak.parse_view(line.format("? " * size), "podkidnoy first-bout=5") for size in (23, 22))
    assert (whole.legal_moves(), short.legal_moves()) == (("done",), ("7C", "done"))


def with_unseen(line, unseen, rules):
    """The view in which every other unlisted card is a known discard."""
    discards = [card for card in names(durak.parse_view(line, rules).unseen) if card not in unseen]
    return durak.parse_view(f"{line} | discarded {' '.join(discards)}", rules)


@pytest.mark.parametrize(
    ("line", "rules", "count"),
    [
        ("S | 6C | ? ? | ? ? AS", "podkidnoy", 60),
        ("S | 6C | ? ? | ? ? AS | table 8D", MUST_BEAT, 60),
        ("S | 6C | ? ? | ? AS | table 8D taking", MUST_BEAT, 9),
        ("S | 6C 9C | ? ? | ? AS | attacker 2 | table 7D adding", "perevodnoy", 21),
        ("S | 6C | KH | ? JD ? AS", "podkidnoy", 20),
    ],
)
def test_samples_are_uniform_among_the_positions_that_fit(line, rules, count):
    unseen = ["7H", "7C", "QH", "9D", "6S"]
    view, fitting = with_unseen(line, unseen, rules), set()
    for cards in itertools.permutations(unseen, line.count("?")):
        try:
            fitting.add(durak.parse(line.replace("?", "{}").format(*cards), rules))
        except InputError:
            continue
    chance, each = random.Random(1), 50
    found = Counter(view.sample(chance) for _ in range(each * count))
    assert set(found) == fitting
    assert len(fitting) == count
    chi_squared = sum((times - each) ** 2 / each for times in found.values())
    assert chi_squared < count + 4 * (2 * count) ** 0.5


def test_a_taker_with_a_large_hand_is_sampled_at_once():
    view = durak.parse_view(f"S | 6C | {'? ' * 17} | | table 6H taking", MUST_BEAT)
    assert {card.suit for card in view.sample(random.Random(1)).hands[1]} == {"D", "C"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S | 6H | 6H ? |", "6H appears twice"),
        ("S | 6H | ? | | discarded 6H", "6H appears twice"),
        ("S | 6H | ? | | discarded RJ", "RJ is a joker"),
        (f"S | 6H | {'?' * 36} |", r"more '\?' than cards for them: 36 against 35"),
        ("S | 6H ? | ? |", "both hands"),
        ("S | 6H | ? | ? ?", "lies face up"),
        ("S | 6H | ? | ? 7H", "must be of the trump suit"),
        ("S | 6H | ? | | seat 2", "that of seat 2"),
        ("S | 6H | ? | | seat 3", "seat must be 1 or 2"),
        ("S | 6H | ? | | table ?", "only in a hand or the stock"),
        ("S | 6H | ? | | discards 7H", "'discarded' or 'seat', not 'DISCARDS'"),
        ("S | ? | 6H 6C | | table 7H adding | discarded 7D 7C 7S", "'adding' needs"),
        ("# first\nS | 6H | ? XX |", "line 2: 'XX' is not a card"),
        ("S | 6H | ? |\nS | 7H | ? |", "line 2: a view is one line"),
        ("", "there is no view"),
    ],
)
def test_a_wrong_view_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        durak.parse_view(text, "perevodnoy")


@pytest.mark.parametrize("line", ["S | 6H | ? |", "S | 6H | 7H | ??? 7S"])
def test_a_view_is_not_a_position(line):
    with pytest.raises(InputError, match=r"'pycards durak analyse', or in Python durak\.parse_view"):
        durak.parse(line)


def test_a_damaged_view_is_read_soundly_or_refused():
    assert all(check_view(text.encode()) for text in VIEWS)
    assert set(map(check_view, mutants(VIEWS, 600))) == {True, False}
