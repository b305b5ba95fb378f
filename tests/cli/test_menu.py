"""The menu, through a pseudo-terminal."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.console import Console

DATA = Path(__file__).parents[1] / "data"
CHOICE = "Your choice:"


def test_the_menu_returns_after_each_job():
    console = Console(HOME=str(DATA))
    assert "7. Play cartel\n8. Quit\n" in console.answer(CHOICE, "7")
    for question, answer in {"barons?": "1", "rows?": "1", "columns?": "1", "character):": "A", "(h/c)": "c"}.items():
        console.answer(question, answer)
    assert "wins!" in console.answer(CHOICE, "5")
    console.answer("[durnius]", "")
    console.answer("File of positions:", f"'{DATA / 'durnius-sample.txt'}'")
    assert "\n1\n" in console.answer(CHOICE, "2")
    console.answer("[durnius]", "x")
    assert "p for the game with throw-ins" in console.answer("[durnius]", "P")
    console.answer("player 1 or 2?", "1")
    assert "Rules: podkidnoy" in console.answer("Move 1>", "quit")
    console.answer(CHOICE, "6")
    console.answer("File of games:", "~/juch-sample.txt")
    assert "Hrac 4 podvadzal v 1. kole\nOK\n" in console.answer(CHOICE, "1")
    console.answer("[podkidnoy]", "pe")
    console.answer("[hard]", "x")
    assert "type easy, medium or hard" in console.answer("[hard]", "e")
    console.answer("[en]", "lt")
    table = console.answer("Move 1>", "quit")
    assert all(words in table for words in ("The computer (easy)", "perevodnoy", "V spades"))
    console.answer(CHOICE, "8")
    assert console.end() == (" 8\n", 0)


def test_the_menu_follows_a_game_and_reviews_one():
    console = Console()
    console.answer(CHOICE, "3")
    for question, answer in {
        "[en]": "",
        "perevodnoy?": "p",
        "stock:": "7c",
        "hand:": "6h7h8h9hthjh",
        "no)": "n",
    }.items():
        console.answer(question, answer)
    console.answer("Rival>", "quit")
    console.answer(CHOICE, "4")
    console.answer("File of the game:", str(DATA / "game-version-1.txt"))
    assert "the score by bout" in console.answer(CHOICE, "quit")


def test_the_menu_returns_after_each_error():
    console = Console()
    console.answer(CHOICE, "six")
    assert "a whole number from 1 to 8" in console.answer(CHOICE, "6")
    console.answer("File of games:", "")
    assert "type the name of a file" in console.answer("File of games:", "--help")
    assert "--help: No such file" in console.answer(CHOICE, "6")
    console.answer("File of games:", str(DATA / "durnius-sample.txt"))
    assert "durnius-sample.txt:1: unknown card '7K'" in console.answer(CHOICE, "5")
    console.answer("[durnius]", "d")
    console.answer("File of positions:", str(DATA))
    assert "Is a directory" in console.answer(CHOICE, "quit")
    assert console.end() == (" quit\n", 0)


@pytest.mark.parametrize("key", ["c", "d"])
@pytest.mark.parametrize(("choice", "question"), [("0", CHOICE), ("7", "barons? [2]"), ("6", "File of games:")])
def test_ctrl_c_and_ctrl_d_leave(choice, question, key):
    console = Console()
    console.answer(CHOICE, choice)
    console.until(question)
    console.assert_leaves_quietly(key)


@pytest.mark.parametrize(
    ("typed", "status", "errors"),
    [(b"\xff\0\n6\n\0\n", 0, b""), (b"1" * 70_000, 2, b"<stdin>: the line is longer than 64 KiB\n")],
    ids=["binary", "long line"],
)
def test_junk_on_standard_input(typed, status, errors):
    done = subprocess.run([sys.executable, "-m", "pycards"], input=typed, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (status, errors)
