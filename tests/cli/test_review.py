"""`pycards durak review`, and `analyse` on a line with `?`."""

import os
import re

import pytest

from pycards import durak
from pycards.cli.review import show_review
from tests.cli.command import pycards
from tests.cli.console import Console
from tests.durak.support import HARD

VIEW = "C | 6H 8H TC AS | KC ? ? ? ? | ? ? ? 7C"
BLUNDER = "rules durnius\ndeal C | AD 8D RJ | JH TH KH |\n8D take\nAD take\n"


def test_a_review_shows_the_bouts_the_mistake_and_a_summary():
    assert pycards("durak", "review", "-", stdin=BLUNDER) == (
        0,
        "Rules                durnius\n"
        "Trump                ♣ clubs\n"
        "Stock                none\n"
        "Player 1  attacking  8♦ A♦ RJ\n"
        "Player 2  defending  10♥ J♥ K♥\n"
        "\n"
        "  1.  Player 1  8♦, taken\n"
        "      Mistake   by player 1\n"
        "                  holding  8♦ A♦ RJ\n"
        "                  played   8♦  loses\n"
        "                  better   A♦  wins\n"
        "                  then     player 1: 8♦, taken\n"
        "                           player 1: A♦, taken\n"
        "                           a win for player 2\n"
        "  2.  Player 1  A♦, taken\n"
        "The game is a win for player 2.\n"
        "\n"
        "Player 1, the score by bout (! is a mistake):\n"
        " 100%\n"
        "  75%\n"
        "  50%\n"
        "  25%\n"
        "      !1  2\n"
        "\n"
        "Player 1  1 mistake in 1 choice (1 proved), in bout 1\n"
        "Player 2  had no choice to make\n",
        "",
    )


def test_an_estimated_mistake_is_marked_as_one(monkeypatch, capsys):
    game = durak.parse_game("rules perevodnoy\nS | 6H 9D | 6D 8H | 7H 7D 7S\n6H take")
    lead, take = game.moves
    scores = durak.Estimate(0.3, 0.03, exact=False), durak.Estimate(0.6, 0.04, exact=False)
    verdicts = (
        durak.Verdict(0, lead, 0.01, 0.02, False, None, scores[1]),
        durak.Verdict(1, take, 0.3, 0.05, False, durak.Move("transfer 6D"), *scores),
    )
    monkeypatch.setattr("pycards.durak.play.review._verdict", lambda _, move: verdicts[game.moves.index(move)])
    monkeypatch.setenv("COLUMNS", "80")
    show_review(game, "en", ["The computer", "You"])
    assert capsys.readouterr().out.partition("\n\n")[2] == (
        "  1.  The computer  6♥, taken; the computer draws 7♥ 7♦ 7♠\n"
        "      Mistake       by you, on 6♥\n"
        "                      holding  8♥ 6♦\n"
        "                      played   take         about 30% ± 3\n"
        "                      better   transfer 6♦  about 60% ± 4\n"
        "The game is not finished.\n"
        "\n"
        "The computer  no mistake found in 1 choice\n"
        "You           1 mistake in 1 choice (1 estimated), in bout 1\n"
        "\n"
        "A percentage is an estimate of the score, from what the player could see: a win\n"
        "is 100% and a draw 50%. Small differences, and those within the noise (±), are\n"
        "not counted as mistakes.\n"
    )


def test_a_terminal_without_symbols_gets_the_margins_in_ascii():
    out = pycards("durak", "analyse", VIEW, env={**os.environ, "PYTHONIOENCODING": "ascii"}).out
    advice = out.partition("is to move")[2]
    assert (advice.count("% +- "), "?" in advice) == (4, False)


@pytest.mark.parametrize(
    ("record", "error"),
    [
        (BLUNDER.replace("AD take", "KD take"), "game.txt:4: "),
        (BLUNDER.replace("JH", "AD"), "game.txt:2: "),
        (BLUNDER.replace("|", "", 3), "game.txt:2: the deal must be"),
        ("", "game.txt: there is no game"),
    ],
)
def test_a_wrong_record_gets_its_place(tmp_path, record, error):
    (tmp_path / "game.txt").write_text(record)
    status, out, err = pycards("durak", "review", "game.txt", cwd=tmp_path)
    assert (status, out, err[: len(error)], err.count("\n")) == (2, "", error, 1)


def test_progress_on_a_terminal(tmp_path):
    (tmp_path / "game").write_text(BLUNDER)
    shown, status = Console("durak", "review", str(tmp_path / "game")).end()
    assert ("Reviewed 4 of 4 moves" in shown, status) == (True, 0)


def test_advice_is_the_librarys_and_is_marked_as_estimated():
    status, out, _ = pycards("durak", "analyse", "--rules", "podkidnoy", f"{VIEW} | discarded 6S 7S")
    advice = durak.advise(durak.parse_view(f"{VIEW} | discarded 6S 7S", "podkidnoy"))
    assert re.findall(r"about \d+% ± \d+", out) == list(map(str, advice.values()))
    assert "Player 2   defending  K♣ ? ? ? ?\nDiscarded             6♠ 7♠\n" in out
    assert "leaves out 21 of the discards" in out
    assert (status, max(map(len, out.splitlines())) <= 80) == (0, True)


def test_with_every_discard_there_is_no_note_and_counting_may_make_it_exact():
    view, last = (durak.Game(durak.parse(f"C | 6H 8H | KC 9D | {stock}")).view(0) for stock in ("7D 7C", "7C"))
    counted = f"C | 6H 8H | ? ? | 7C | discarded {' '.join(map(str, last.discarded))}"
    out = pycards("durak", "analyse", stdin=f"{view}\n{counted}").out
    estimated, exact = out.split("--- Position 2 ---")
    assert ("about" in estimated, "leaves out" in estimated) == (True, False)
    assert ("about" in exact, "Counting shows every card" in exact, "Perfect play is" in exact) == (False, True, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{VIEW} | attacker 2", "this is player 1's view, but player 2 is to move"),
        (f"{VIEW} | table 9D", "Add player 2's move to the table first."),
        ("C | | ? ? |", "The game is over."),
    ],
)
def test_there_is_no_advice_without_a_move_to_make(line, message):
    status, out, _ = pycards("durak", "analyse", stdin=line)
    assert (status, message in out, "about" in out) == (0, True, False)


def test_a_wrong_view_gets_its_line_after_the_answers_before_it():
    status, out, err = pycards("durak", "analyse", stdin="S | 6H | 7D |\n\nS | 6H ? | 7D ? |")
    assert (status, err) == (2, "<stdin>:3: both hands have a '?', but a player sees his own\n")
    assert "Perfect play is" in out
    assert pycards("durak", "analyse", "S | 6H | 6H ? |").err.startswith("<argument>:1: ")


@pytest.mark.parametrize(("cards", "encoding"), [("en", "utf-16"), ("lt", "utf-8-sig"), ("ru", "cp1251")])
def test_a_file_may_mix_views_and_positions_in_any_notation(tmp_path, cards, encoding):
    view, position = durak.parse_view(VIEW), durak.parse("S | QH | 7D |")
    lines = "\r\n".join(["What now?", view.text(cards), position.text(cards=cards) + " # why?", view.text(cards)])
    (tmp_path / "lines").write_bytes(lines.translate(str.maketrans("♥♦♣♠", "чбтп")).encode(encoding))
    assert list(durak.read_views(tmp_path / "lines")) == [view, position, view]


@pytest.mark.parametrize(
    ("limit", "named"), [("--node-limit=50", "the node limit (50)"), ("--time-limit=0.01", "the time limit (0.01 s)")]
)
def test_analyse_names_the_limit_that_stopped_it(limit, named):
    out = pycards("durak", "analyse", "--rules", "podkidnoy", limit, HARD).out
    assert out.endswith(f"No line of perfect play was found within {named}.\n")
