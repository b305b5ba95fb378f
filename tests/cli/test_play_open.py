"""`pycards durak analyse` and `play`."""

import os
import re

import pytest

from tests.cli.command import pycards
from tests.cli.console import Console
from tests.durak.support import HARD

WON_BY_THE_ACE = "C | AD 8D RJ | JH TH KH |"


@pytest.fixture
def play(tmp_path):
    def start(position, *arguments):
        (tmp_path / "deal").write_text(position)
        return Console("durak", "play", str(tmp_path / "deal"), *arguments)

    return start


def test_analyse_shows_the_position_the_moves_and_the_line():
    assert pycards("durak", "analyse", stdin="S | TH | 7D 8D | 7S\nS | | 6H |").out == (
        "Rules                durnius\n"
        "Trump                ♠ spades\n"
        "Stock     top first  7♠\n"
        "Player 1  attacking  10♥\n"
        "Player 2  defending  7♦ 8♦\n"
        "\n"
        "Player 1 is to move:\n"
        "  10♥  a win for player 1\n"
        "\n"
        "Perfect play is a win for player 1:\n"
        "  1.  Player 1  10♥, taken; player 1 draws 7♠\n"
        "  2.  Player 1  7♠, taken\n"
        "\n--- Position 2 ---\n\n"
        "Rules       durnius\n"
        "Trump       ♠ spades\n"
        "Stock       none\n"
        "Player 1    none\n"
        "Player 2    6♥\n"
        "\n"
        "The game is over: a win for player 1.\n"
    )


def test_analyse_says_what_it_could_not_solve():
    out = pycards("durak", "analyse", "--rules", "podkidnoy", "--time-limit", 0.05, stdin=str(HARD)).out
    assert out.count("unknown") == 6
    assert out.endswith("No line of perfect play was found within the time limit (0.05 s).\n")


def test_analyse_spells_out_suits_that_the_terminal_cannot_show():
    out = pycards("durak", "analyse", stdin=WON_BY_THE_ACE, env={**os.environ, "PYTHONIOENCODING": "ascii"}).out
    assert "AD  a win for player 1" in out


@pytest.mark.parametrize(("no_colour", "is_red"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_it_is_declined(tmp_path, no_colour, is_red):
    (tmp_path / "deal").write_text(WON_BY_THE_ACE)
    shown, _ = Console("durak", "analyse", str(tmp_path / "deal"), NO_COLOR=no_colour).end()
    assert ("\x1b[31mA♦" in shown) == is_red


def test_a_game_with_mistakes_help_a_hint_and_undo(play):
    console = play(WON_BY_THE_ACE)
    console.answer("player 1 or 2?", "3")
    assert "from 1 to 2" in console.answer("player 1 or 2?", "")
    console.answer("Move 1>", "undo")
    assert "nothing to undo" in console.answer("Move 1>", "th")
    assert "does not hold 10♥. Type a move such as 8D" in console.answer("Move 1>", "rj")
    assert "RJ is a joker, and a joker cannot attack" in console.answer("Move 1>", "[red]")
    assert "'[red]' is not a card" in console.answer("Move 1>", "help")
    assert "A defender who can beat a card must" in console.answer("Move 1>", "hint")
    assert "Try A♦, which leads to a win for you." in console.answer("Move 1>", "a d")
    assert "You lead A♦.\nThe computer takes." in console.answer("or quit?", "UNDO")
    console.answer("Move 1>", "8d")
    shown = console.answer("Now rematch, retry, save, undo or quit?", "rematch")
    console.answer("player 1 or 2?", "quit")
    assert "The computer wins: an attacker with only jokers loses." in shown
    assert re.search(r"by your side.*played +8♦ +loses\s+better +A♦ +wins", shown, re.DOTALL)
    assert console.end()[1] == 0


def test_the_second_seat_and_a_loss_that_could_not_be_helped(play):
    console = play("S | 6H | 7D 8D |", "--seat", "2")
    shown = console.answer("or quit?", "")
    assert re.search("The computer leads 6♥.\nYou take.*Your side +had no choice to make", shown, re.DOTALL)
    assert console.end()[1] == 0


def test_a_whole_podkidnoy_game_with_guesses_while_the_solver_cannot_reach():
    console = Console("durak", "play", "--rules", "podkidnoy", "--seed", "1", "--seat", "1", "--time-limit", "0.02")
    shown = ""
    while console.process.expect([r"Move \d+>", "or quit"]) == 0:
        shown += console.process.before
        choices = re.sub(r"\x1b\[\d*m", "", console.process.before.rpartition("You can play:")[2])
        console.process.sendline(choices.split()[0])
    assert "(a guess: not solved in 0.02 s)" in shown
    assert re.search("You win|The computer wins|A draw", console.process.before)
    console.process.sendline()
    assert console.end()[1] == 0


@pytest.mark.parametrize("key", "cd")
def test_ctrl_c_and_ctrl_d_leave_quietly_before_the_game(play, key):
    console = play(WON_BY_THE_ACE)
    console.until("[1]")
    console.assert_leaves_quietly(key)


@pytest.mark.parametrize("typed", ["перевод 9к", "9к"], ids=["with the word", "a card that cannot beat"])
def test_a_transfer_and_a_transfer_back_in_russian(play, typed):
    console = play("♦ | К♥ 9♦ 9♣ К♣ | 9♥ Т♥ Д♦ В♣ |", "--rules", "perevodnoy", "--cards", "ru", "--seat", "1")
    console.answer("Move 1>", "9б")
    assert "You can play: 9♣ done" in console.answer("Move 2>", "бито")
    shown = console.answer("Move 3>", typed)
    assert "The computer transfers with 9♥." in shown
    assert "You can play: transfer 9♣, take" in shown
    shown = re.sub(r"\x1b\[\d*m", "", console.answer("or quit?", ""))
    assert "You transfer with 9♣.\nThe computer beats 9♦ with Д♦.\nThe computer beats 9♥ with Т♥." in shown


def test_analyse_tells_of_transfers_and_of_an_endless_draw():
    out = pycards(
        "durak", "analyse", "--rules", "perevodnoy both-out=attacker", stdin="D | KC 6H 8D | 8S 6D KS KH |"
    ).out
    assert out.startswith("Rules                perevodnoy both-out=attacker\n")
    assert "1.  Player 1  K♣, player 2 transfers with K♠: K♣/8♦ K♠, player 1 takes\n" in out
    assert out.endswith("This position has occurred before, so the game is endless.\n")


@pytest.mark.parametrize("command", ["solve", "deal", "analyse", "play"])
def test_rules_that_make_no_sense_are_refused_with_the_cause(command):
    refused = pycards("durak", command, "--deck", "24")
    assert refused.status == 2
    assert "the 24-card deck has no jokers" in refused.err


def test_russian_cards_keep_their_suits_in_an_encoding_without_symbols():
    options = {"env": {**os.environ, "PYTHONIOENCODING": "cp1251"}}
    assert pycards("durak", "deal", "--cards", "ru", "--seed", 1, **options).out.startswith("♥ | В♥ 7♦")
    shown = pycards("durak", "play", "--cards", "ru", "--seed", 1, "--seat", 1, encoding="cp1251", **options).out
    assert shown.startswith("Position: Ч | ВЧ 7Б")
