"""`pycards durak follow`, and the commands that read what it keeps."""

import random
import re

import pytest
from click.testing import CliRunner

from pycards import InputError, durak
from pycards.cli.follow import command as follow
from tests.cli.command import pycards
from tests.cli.console import Console

SET_UP = ["7c", "6h 8h kd tc 8s as"]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pycards.durak.play.session._ADVICE_WORK", 2000)


def followed(typed, *arguments):
    result = CliRunner().invoke(follow, ["game", *arguments], "\n".join([*typed, "quit\n"]))
    assert result.exception is None
    return result.stdout


def bouts():
    return [line[4:].partition("#")[0].strip() for line in str(durak.read_game("game")).splitlines()[5:]]


def test_the_rules_are_asked_for_and_each_wrong_answer_gets_its_cause():
    typed = ["", "podkidnoy deck=24", "rj", "7c", "9c", "9h th", "9h 9h jh qh kh ah", "9c th jh qh kh ah"]
    shown = followed([*typed, "9h th jh qh kh ah", "", "no"])
    causes = (
        "type d for",
        "a joker has no suit",
        "24-card",
        "6 cards, not 2",
        "9H appears twice",
        "9C appears",
        "type yes",
    )
    assert re.search(".*".join(causes), shown, re.DOTALL)
    assert str(durak.read_game("game").start) == f"C | {'? ' * 6}| 9H TH JH QH KH AH | {'? ' * 11}9C"
    assert CliRunner().invoke(follow, ["--deck", "24"]).exit_code == 2


def test_a_slip_is_refused_with_its_cause_and_changes_nothing():
    slips = ["9s", "8h", "as", "7h", "7c", "9h", "kd", "done", "9h", "6d 7s", "6d", "9h", "6d 7d"]
    shown = followed([*SET_UP, "y", *slips], "--rules", "podkidnoy")
    assert re.findall(r"Not possible: (.*?)\.(?: |$)", shown, re.MULTILINE) == [
        "you do not hold 9♠",
        "the rival cannot hold A♠: it is in your hand",
        "7♥ does not beat 8♥",
        "the rival cannot hold 7♣: it is at the bottom of the stock",
        "K♦ cannot be added: its rank is not on the table",
        "9♥ cannot have been drawn: it is among the discards",
        "name every card drawn face down: that is 1, not 2",
        "the rival cannot hold 9♥: it is among the discards",
        "the rival cannot hold 6♦: it is in your hand",
    ]


def test_cards_that_fall_together_are_on_the_table_and_in_the_record():
    shown = followed([*SET_UP, "n", "7h 7s"], "--rules", "podkidnoy")
    assert "Your move: beat 7♥ with 8♥ 10♣ (then 7♠), or take." in shown
    assert "(then 7♠)" in followed(["8s"])
    assert "Last bout: 7♠/8♠ 7♥ 7♦, taken" in followed(["t", "7d", ""])
    assert bouts() == ["7S/8S 7H take 7D done"]


def test_a_rival_may_add_to_his_lead_on_a_later_line():
    shown = followed([*SET_UP, "n", "8d", "8c", "transfer 8s", "8h", "take"], "--rules", "perevodnoy")
    assert shown.count("transfer 8♥ 8♠, or take") == 2
    assert bouts() == ["8D 8C transfer 8S 8H take"]


def test_undo_goes_back_past_a_break_and_to_the_deal_itself():
    followed([*SET_UP, "y", "6h 7h", "9d"], "--rules", "podkidnoy")
    followed(["undo", "undo", "undo", "7c", "6h 8h kd tc 8s ad", "n", "6d"])
    assert (durak.read_game("game").start.hand[-3:], bouts()) == (("AD", "TC", "8S"), ["6D"])


def lines_for(game, seat):
    """What a player at that table would type: the cards, and `d` where it is not known that a bout is over."""
    mine = durak.Game(durak.Game(game.start).view(seat))
    for bout in game.bouts:
        for position, move in zip(bout.positions, bout.moves, strict=False):
            if not (position.adding and move == "done" and position.to_move != seat):
                yield str(move)
                mine.play(move)
            if mine.view(seat).adding and mine.view(seat).attacker != seat and not position.play(move).adding:
                mine.play("done")
        if mine.view(seat).attacks:
            yield "d"
            mine.play("done")
        if mine.to_draw:
            yield (drawn := " ".join(map(str, dict(bout.draws)[seat])))
            mine.draw(drawn)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("rules", ["durnius", "podkidnoy deck=24", "perevodnoy deck=24"])
def test_a_whole_game_fits_the_screen_and_ends_with_a_review(rules, seat, monkeypatch):
    monkeypatch.setattr("pycards.durak.play.review._SECOND_LOOK", 2000)
    game, rng = durak.Game(next(durak.random_deals(1, 7, rules))), random.Random(seat)
    while not game.outcome:
        game.play(durak.Bot("medium")(game.view(game.position.to_move), rng))
    set_up = [str(game.start.stock[-1]), " ".join(map(str, game.start.hands[seat])), "yn"[seat]]
    shown = followed([*set_up, *lines_for(game, seat)], "--rules", rules)
    assert "Not possible" not in shown
    assert durak.read_game("game") == durak.parse_game(game.text(seat=seat))
    *screens, last = shown.split("\n\nThe rival")[1:]
    assert max(len(screen.splitlines()) for screen in screens) <= 24
    assert max(map(len, shown.splitlines())) <= 80
    assert all(("best" in screen) == ("You>" in screen) for screen in screens)
    assert re.search("Your side, the score by bout.*undo or quit", last, re.DOTALL)


def test_at_a_terminal_enter_takes_the_advice_and_the_game_is_kept(data_folder):
    console = Console("durak", "follow", "--rules", "podkidnoy")
    for question, answer in zip(["stock:", "hand:", "no)"], [*SET_UP, "y"], strict=True):
        console.answer(question, answer)
    assert "estimated from what you can see" in console.until("You> [")
    advised = console.answer("]", "")
    console.answer("Rival>", "q")
    (kept,) = data_folder.iterdir()
    assert f"To go on:\n  pycards durak follow {kept}\n" in console.end()[0]
    assert durak.read_game(kept).moves == (advised,)


def test_each_command_takes_its_kind_of_record(tmp_path):
    followed(["7k", "6s 8s kb 10k 8v av", "n", "7s"], "--rules", "podkidnoy", "--cards", "lt")
    assert re.search(
        "Player 2 is to move. Estimated scores.*take +about", pycards("durak", "analyse", "game").out, re.DOTALL
    )
    assert "is for `follow` or `review`" in pycards("durak", "play", "game").err
    (tmp_path / "game").write_text("rules podkidnoy\ncards lt\nV | DS 6B | 7B 7V |\nDS")
    assert "D♥" in pycards("durak", "review", "game").out
    assert "Perfect play is" in pycards("durak", "analyse", "game").out
    assert isinstance(CliRunner().invoke(follow, ["game"]).exception, InputError)
