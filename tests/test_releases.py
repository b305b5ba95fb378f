"""Pickles and result files that the releases wrote still open and resume."""

import csv
import json
import pickle
import pickletools
import shutil
import subprocess
import sys

import pytest

from pycards import cartel
from tests import releases
from tests.cli.command import pycards
from tests.releases import RELEASES

each_release = pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])


def stored(release, name):
    return pickle.loads((RELEASES / release / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize(
    ("release", "file", "made"),
    [
        ("0.1.0", "values", releases.values),
        ("0.2.0", "values", releases.values),
        ("0.2.0", "played", releases.played_values),
    ],
)
def test_the_stored_values_are_those_that_are_made_today(release, file, made):
    old_values = stored(release, file)
    for name, now in made().items():
        then = old_values[name]
        assert (then, repr(then)) == (now, repr(now))
        assert pickle.loads(pickle.dumps(then)) == now
        for old, new in zip(then, now, strict=True) if isinstance(now, list) else [(then, now)]:
            assert type(old) is type(new)
            assert new.__hash__ is None or hash(old) == hash(new)


def test_a_former_module_is_found_before_anything_is_imported():
    load = "import pickle; print(pickle.loads(b'cpycards.durak.players.bot\\nBot\\n.')().level)"
    assert subprocess.check_output([sys.executable, "-c", load], text=True) == "hard\n"


def test_new_pickles_name_only_the_public_packages():
    data = pickle.dumps([releases.values(), releases.played_values(), releases.errors(), releases.cartel_game()], 2)
    modules = {name.split()[0] for opcode, name, _ in pickletools.genops(data) if opcode.name == "GLOBAL"}
    ours = {name for name in modules if name.startswith("pycards")}
    assert ours == {"pycards", "pycards.cartel", "pycards.durak", "pycards.juch"}


@each_release
def test_stored_errors(release):
    errors = stored(release, "errors")
    assert repr(errors) == repr(releases.errors())
    assert str(errors[0]) == str(errors[2].error) == "deals.txt:4: KH appears twice"


@each_release
def test_a_stored_game_of_cartel_plays_on(release):
    games = stored(release, "cartel-game"), releases.cartel_game()
    for game in games:
        game.play(cartel.Move(cartel.Piece.DEALER, 3, 0))
    then, now = ((repr(game), game.moves, game.money) for game in games)
    assert then == now


def records(path):
    lines = path.read_text().splitlines()
    return list(csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines))


@each_release
@pytest.mark.parametrize("name", releases.RUNS)
def test_a_stored_run_is_resumed_with_the_fields_that_it_has(tmp_path, release, name):
    folder = RELEASES / release
    shutil.copy(folder / "positions.txt", tmp_path)
    whole = (folder / name).read_bytes()
    with (tmp_path / "positions.txt").open("a") as positions:
        positions.write("S | 6H | |\n")
    (tmp_path / name).write_bytes(whole + whole.splitlines()[-1][:20])

    status, _, _ = pycards(*releases.solve_arguments(name), "--resume", cwd=tmp_path)
    assert status == 2  # for the stored error
    assert (tmp_path / name).read_bytes().startswith(whole)
    *kept, added = records(tmp_path / name)
    assert kept == records(folder / name)
    assert (list(added), added["position"], added["outcome"]) == (list(kept[0]), "S | 6H | |", "2")
