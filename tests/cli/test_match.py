"""`pycards durak match`."""

import re

import pytest

from pycards import durak
from tests.cli.command import pycards
from tests.cli.console import Console

MINE = """
import os
from pycards import durak

copycat = lambda view, rng: durak.lowest_card(view, rng)
def careless(view, rng): return view.hand[99]
def crashing(view, rng): os._exit(1)
turns = iter(range(10**9))
def learning(view, rng): return view.legal_moves()[next(turns) % len(view.legal_moves())]
"""


@pytest.fixture(autouse=True)
def own_players(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_gives_the_result_of_the_library(jobs):
    result = durak.match(durak.lowest_card, durak.random_move, 5, "perevodnoy deck=24", 7)
    options = f"-n 5 --rules perevodnoy --deck 24 --seed 7 --jobs {jobs}".split()
    title = "mine:copycat against random, perevodnoy deck=24, seed 7"
    assert pycards("durak", "match", "mine:copycat", "random", *options) == (0, f"{title}\n{result}\n", "")


@pytest.mark.parametrize(
    ("player", "status", "cause"),
    [
        ("best", 2, "lowest, random or module:function, not 'best'"),
        ("mine:absent", 2, "mine:absent cannot be loaded: AttributeError"),
        ("mine:careless", 2, r"the second player, mine:careless, given the view .* IndexError.*mine.py:6"),
        ("mine:crashing", 1, "a worker process died"),
    ],
)
def test_a_faulty_player_gets_one_message(player, status, cause):
    result = pycards("durak", "match", "lowest", player, "--jobs", 2)
    assert (result.status, result.out) == (status, "")
    assert re.search(cause, result.err)
    assert "Traceback" not in result.err


def test_ctrl_c_prints_the_score_so_far():
    console = Console("durak", "match", "lowest", "random", "-n", "1000000", "--jobs", "2")
    console.until("% to ")
    console.process.sendcontrol("c")
    shown, status = console.end()
    assert re.search(r"stopped after \d+ of 1,000,000 deals\n.* won, .* lost", shown)
    assert (status, "Traceback" in shown) == (130, False)


def test_a_player_of_ones_own_meets_every_game_in_order(monkeypatch):
    monkeypatch.setenv("PYTHON_CPU_COUNT", "2")
    command = ["durak", "match", "mine:learning", "lowest", "-n", 300, "--seed", 1]
    assert pycards(*command) == pycards(*command, "--jobs", 1)
