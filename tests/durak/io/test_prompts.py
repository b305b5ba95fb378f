"""Moves as they are typed at a prompt. Those of a record are in `test_records.py`."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pycards import durak
from pycards.durak.io.prompts import typed_moves


@pytest.mark.parametrize(
    ("rules", "table", "typed", "meant"),
    [
        ("podkidnoy", "", "7h7d", "7H, 7D"),
        ("podkidnoy", "", "10 h", "TH"),
        ("perevodnoy", "", "7h done", "7H, done"),
        ("perevodnoy", "", "th done", "TH"),
        ("podkidnoy", "table 7C/TC", "th 7d", "TH, 7D"),
        ("podkidnoy", "table 7C/TC", "D", "done"),
        ("perevodnoy", "table 6D 6H | attacker 2", "th 7d", "7D, TH"),
        ("perevodnoy", "table 7C | attacker 2", "7s", "7S"),
        ("perevodnoy", "table 7C | attacker 2", "transfer 7s 7d", "transfer 7S, 7D"),
        ("perevodnoy", "table 7C | attacker 2", "7h 7d 7s", "transfer 7H, 7D, 7S"),
    ],
)
def test_typed_moves(rules, table, typed, meant):
    view = durak.parse_view(f"S | 7H 7D 7S TH | ???? | | {table}", rules)
    assert ", ".join(map(str, typed_moves(typed, view, "en"))) == meant


@pytest.mark.parametrize(
    ("rules", "table", "typed", "cause"),
    [
        ("podkidnoy", "", "7h 7h", "7H was typed twice"),
        ("podkidnoy", "", "7h 7c", "do not hold 7C"),
        ("podkidnoy", "", "7h th", "TH"),
        ("podkidnoy", "", "7h 7d 7s", "no more than the defender"),
        ("podkidnoy", "", "7h 7x", "'7x' is not a card"),
        ("podkidnoy", "", "7h take", "take cannot be added"),
        ("durnius", "", "7h 7d", "one attack card"),
        ("podkidnoy", "table 6H | attacker 2", "7h 7s", "after 7H there is nothing left to answer"),
        ("perevodnoy", "", "7h done 7d", "nothing can follow done"),
    ],
)
def test_one_wrong_move_refuses_them_all(rules, table, typed, cause):
    with pytest.raises(ValueError, match=cause):
        typed_moves(typed, durak.parse_view(f"S | 7H 7D 7S TH | ?? | | {table}", rules), "en")


@pytest.mark.parametrize("rules", ["podkidnoy first-bout=5", "perevodnoy", "podkidnoy jokers=yes may-take=no"])
def test_accepted_cards_stay_legal_in_their_bout_whatever_the_replies(rules):
    rng, lines_of_several = random.Random(1), 0
    for deal in durak.random_deals(6, 1, rules):
        game = durak.Game(deal)
        while not game.outcome:
            view = game.view(game.position.to_move)
            moves = [durak.random_move(view, rng)]
            for card in view.hand:
                try:
                    moves = typed_moves(" ".join(map(str, [*moves, card])), view, "en")
                except ValueError:
                    continue
            lines_of_several += len(moves) > 1
            for count, move in enumerate(moves):
                while game.position.to_move != view.seat:
                    game.play(rng.choice(game.position.legal_moves()))
                assert game.position.attacks or not count
                game.play(move)
    assert lines_of_several > 20


@settings(max_examples=50)
@given(st.lists(st.text(max_size=3) | st.sampled_from(["7h", "7s", "10h", "transfer", "done", "take", " ", "#"])))
def test_any_line_is_moves_or_a_refusal(words):
    view = durak.parse_view("S | 7H 7D 7S TH | ???? | | table 7C | attacker 2", "perevodnoy")
    try:
        moves = typed_moves("".join(words), view, "en")
    except ValueError:
        return
    assert moves[0] in view.legal_moves()
