"""Verdicts and reports, against recorded answers and the plain-Python reference."""

import io
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycards import InputError, juch
from tests.reference import juch as reference

DATA = Path(__file__).parents[1] / "data"
HONEST = "7B 9B QB AB JB TB 8B KB 7A 9A JA TA 8H 7H AH QH TH 9H QA JH 8L KL JL TL AA KA 8A QL KH 7L 9L AL"

shuffled_games = st.permutations([card for card in reference.DECK if card != "7B"]).map(
    lambda cards: " ".join(["7B", *cards])
)
played_games = st.integers().map(lambda seed: next(juch.random_games(1, seed)))


@pytest.mark.parametrize("name", ["juch-sample", "juch-games"])
def test_recorded_answers(name):
    expected = (DATA / f"{name}.ans").read_text().splitlines()
    assert list(juch.verdicts(DATA / f"{name}.txt")) == expected
    assert [report.verdict for report in juch.reports(DATA / f"{name}.txt")] == expected
    assert [reference.verdict(line) for line in (DATA / f"{name}.txt").read_text().splitlines()[1:]] == expected


@given(shuffled_games | played_games)
def test_report_agrees_with_the_reference(game):
    report = juch.check(game)
    tricks = reference.tricks(game.split())
    assert list(report.tricks) == tricks
    assert [list(hand) for hand in report.hands] == [
        sorted(hand, key=reference.DECK.index) for hand in reference.hands(tricks)
    ]
    assert list(report.cheats) == list(reference.cheats(tricks))
    assert [report.verdict] == [reference.verdict(game)] == list(juch.verdicts(io.StringIO(game)))


def test_the_cheat_committed_first_is_named_though_another_is_exposed_first():
    report = juch.check(
        "7B 7H 7L 8B AB KB AH QB KH QH JH TH 9H 8H AL KL QL JL TL 9L 8L AA KA QA JA TA 9A 8A 7A JB TB 9B"
    )
    assert report.cheats[:2] == (
        juch.Cheat(player=1, trick=0, card="7H", exposed_by="TB"),
        juch.Cheat(player=2, trick=0, card="7L", exposed_by="QB"),
    )
    assert report.verdict == "Hrac 2 podvadzal v 1. kole"


def test_a_report_is_a_value():
    report = juch.check(HONEST)
    assert {report, pickle.loads(pickle.dumps(report))} == {report}
    assert eval(repr(report), vars(juch)) == report


@pytest.mark.parametrize("share", [0, 0.2, 0.5, 1])
def test_random_games_have_the_share_of_cheats_asked_for(share):
    verdicts = [reference.verdict(game) for game in juch.random_games(1000, seed=1, cheats=share)]
    assert len(verdicts) == 1000
    assert 1 - verdicts.count("OK") / 1000 == pytest.approx(share, abs=0.05 if 0 < share < 1 else 0)


def test_random_games_accuse_every_player_in_every_trick_where_that_is_possible():
    verdicts = set(juch.verdicts(io.StringIO("\n".join(juch.random_games(5000, seed=1, cheats=1)))))
    assert len(verdicts) == 4 * 7 - 1  # nobody has a choice in the last trick, and player 1 leads the first


def test_a_seed_fixes_the_games():
    assert list(juch.random_games(1, seed=1)) == [
        "7B QB JB KB JH QH AH TH JA 9A 8A 8B 7L TL 8L KL 9L AL QL JL 9B TB QA AB 8H TA KA 9H KH 7H AA 7A"
    ]
    assert len({*juch.random_games(50, seed=1), *juch.random_games(50, seed=2)}) == 100


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"count": -1}, InputError),
        ({"count": 1, "cheats": 1.5}, InputError),
        ({"count": 1, "cheats": float("nan")}, InputError),
        ({"count": 1.0}, TypeError),
        ({"count": 1, "cheats": "half"}, TypeError),
        ({"count": 1, "seed": []}, TypeError),
    ],
)
def test_random_games_refuses_bad_arguments_at_once(arguments, error):
    with pytest.raises(error):
        juch.random_games(**arguments)
