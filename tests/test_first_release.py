"""Pickles and result files that the first release wrote still open and resume."""

import csv
import json
import pickle
import shutil

import pytest

from pycards import cartel
from tests import first_release
from tests.cli.command import pycards
from tests.first_release import FOLDER


def stored(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", first_release.values())
def test_a_stored_value_is_the_one_that_is_made_today(name):
    then, now = stored("values")[name], first_release.values()[name]
    assert (then, repr(then)) == (now, repr(now))
    assert pickle.loads(pickle.dumps(then)) == now
    for old, new in zip(then, now, strict=True) if isinstance(now, list) else [(then, now)]:
        assert (type(old), hash(old)) == (type(new), hash(new))


def test_stored_errors():
    errors = stored("errors")
    assert repr(errors) == repr(first_release.errors())
    assert str(errors[0]) == str(errors[2].error) == "deals.txt:4: KH appears twice"


def test_a_stored_game_of_cartel_plays_on():
    games = stored("cartel-game"), first_release.cartel_game()
    for game in games:
        game.play(cartel.Move(cartel.Piece.DEALER, 3, 0))
    then, now = ((repr(game), game.moves, game.money) for game in games)
    assert then == now


def answers(path):
    lines = path.read_text().splitlines()
    records = csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines)
    return [[record.get(field) for field in ("line", "position", "rules", "outcome", "moves")] for record in records]


@pytest.mark.parametrize("name", first_release.RUNS)
def test_a_stored_run_is_resumed(tmp_path, name):
    shutil.copy(FOLDER / "positions.txt", tmp_path)
    whole = (FOLDER / name).read_bytes()
    with (tmp_path / "positions.txt").open("a") as positions:
        positions.write("S | 6H | |\n")
    (tmp_path / name).write_bytes(whole + whole.splitlines()[-1][:20])

    # The status is 2 for the stored error.
    assert pycards(*first_release.solve_arguments(name), "--resume", cwd=tmp_path) == (2, "", "")
    assert (tmp_path / name).read_bytes().startswith(whole)
    *kept, added = answers(tmp_path / name)
    assert (kept, added[1:4]) == (answers(FOLDER / name), ["S | 6H | |", kept[0][2], "2"])
