"""The console game of cartel: through a pseudo-terminal, and in this process where many games are needed."""

import re
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from docs import draw_cartel_board
from pycards import cartel
from pycards.cli.cartel import Setup, command
from tests.cli.console import Console

QUESTIONS = ["barons? [2]", "rows? [8]", "columns? [8]", "character): [A]", "(h/c) [h]", "Your move, A:"]
ANSWERS = ["1", "3", "3", "A", "h"]


def without_styles(text):
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def start(rows, columns, barons, *options, **environment):
    """A game in a terminal. `barons` is like "Ah Bc": each one's mark, and h or c."""
    console = Console("cartel", *options, **environment)
    for question, answer in zip(QUESTIONS, [len(barons.split()), rows, columns], strict=False):
        console.answer(question, str(answer))
    for mark, kind in barons.split():
        console.answer("character):", mark)
        console.answer("(h/c)", kind)
    return console


def transcript(answers, *options, width=100):
    """All that a game prints for the answers, which are separated by bars."""
    environment = {"COLUMNS": str(width), "FORCE_COLOR": None}
    result = CliRunner().invoke(command, options, input=answers.replace("|", "\n") + "\n", env=environment)
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result.stdout


@pytest.mark.parametrize("barons", ["Ah Bc", "Ac Bc Cc", "Ah"])
@pytest.mark.parametrize(("target", "reason"), [("30000", "the target is reached"), ("9999999", "the board is full")])
def test_games_reach_their_end(barons, target, reason):
    console = start(3, 4, barons, "--target", target)
    while console.process.expect_exact(["Your move, A:", f"Game over: {reason}."]) == 0:
        console.process.sendline("hint")
        console.process.expect(r"Try ([dp] \d \d)")
        console.answer("Your move, A:", console.process.match[1])
    shown, status = console.end()
    *standings, verdict = without_styles(shown).strip().splitlines()
    money = [int(line.split()[2].replace(",", "")) for line in standings]
    assert (status, len(money), money) == (0, len(barons.split()), sorted(money, reverse=True))
    assert (money[0] >= int(target)) == (reason == "the target is reached")
    assert re.fullmatch(rf"{standings[0].split()[1]}( wins| and .* share the win)!", verdict)


@pytest.mark.parametrize("key", ["c", "d"])
@pytest.mark.parametrize("answered", range(len(QUESTIONS)))
def test_ctrl_c_and_ctrl_d_at_every_prompt(answered, key):
    console = Console("cartel")
    for question, answer in zip(QUESTIONS, ANSWERS[:answered], strict=False):
        console.answer(question, answer)
    console.until(QUESTIONS[answered])
    console.assert_leaves_quietly(key)


def test_every_wrong_answer_is_told_why_and_asked_again():
    console = Console("cartel")
    not_a_count, not_a_side = "a whole number from 1 to 1000", "a whole number from 1 to 100"
    not_a_move = "type d or p, a row and a column"
    dialogue = [
        ("barons?", {"two": not_a_count, "0": not_a_count, "1001": not_a_count}, "2"),
        ("rows?", {"-1": not_a_side, "101": not_a_side, "2.5": not_a_side, "²": not_a_side}, "1"),
        ("columns?", {"1": "too small for 2 players"}, "4"),
        ("character):", {"AB": "one character", "漢": "too wide", "🙂": "too wide"}, "e\u0301"),
        ("(h/c)", {"yes": "type h for a human"}, "Human"),
        ("character):", {"é": "marks baron 1", "P": "marks a policeman", ".": "marks an empty cell"}, "B"),
        ("(h/c)", {}, "c"),
        ("Your move, é:", {"undo": "no human move to undo", "d 1": not_a_move, "x 1 1": not_a_move}, "p 1 1"),
        ("Your move, é:", {"d 1 1": "occupied", "d 0 1": "off the board", "p 1 5": "off the board"}, "quit"),
    ]
    for question, refusals, good in dialogue:
        console.until(question)
        for wrong, why in refusals.items():
            console.process.sendline(wrong)
            assert why in console.until(question)
        console.process.sendline(good)
    assert console.end() == (" quit\n", 0)


@pytest.mark.parametrize("mark", ["\x1b", "\u0301", "\u200b", "\u202e", "\u2800", "\ufffd"])
def test_an_invisible_mark_is_refused(mark):
    assert "a mark must be visible" in transcript(f"1|1|1|{mark}|A|c")


def test_rows_too_few_for_any_number_of_columns_are_refused():
    assert "too small for 101 players\nHow many rows?" in transcript("101|1")


def test_empty_answers_and_the_defaults_option_start_the_usual_game():
    def game(*arguments):
        return transcript(*arguments, "--seed", "1").split("\nType d ROW COLUMN")[1]

    usual = game("2|8|8|A|h|B|c|d 2 2|quit")
    assert game("|||||| |d 2 2|quit") == game("d 2 2|quit", "--defaults") == usual


@pytest.mark.parametrize(
    ("options", "answers"),
    [
        ("--barons 3", "4|5|x|c|é|h|z|c"),
        ("--rows 4", "3|5|x|c|é|h|z|c"),
        ("--columns 5", "3|4|x|c|é|h|z|c"),
        ("--marks xe\u0301z", "4|5|c|h|c"),
        ("--played-by cHc", "4|5|x|é|z"),
        ("--barons 3 --rows 4 --columns 5 --marks xéz --played-by chc", "help"),
    ],
)
def test_an_option_skips_just_its_own_questions(options, answers):
    def last_turn(shown):
        return shown.split("Your move, é:")[-2]

    shown = transcript(f"{answers}|d 4 5|quit", "--seed", "1", *options.split())
    assert last_turn(shown) == last_turn(transcript("3|4|5|x|c|é|h|z|c|d 4 5|quit", "--seed", "1"))
    assert shown.split("\nType d ROW COLUMN")[0].count("] \n") == (answers != "help") * len(answers.split("|"))


@pytest.mark.parametrize(
    ("given", "settings"),
    [
        ({"barons": 1000}, (32, 32, 1000)),
        ({"barons": 30, "rows": 2}, (2, 15, 30)),
        ({"barons": 30, "columns": 1}, (30, 1, 30)),
        ({"rows": 1, "columns": 1}, (1, 1, 1)),
    ],
)
def test_the_defaults_fit_the_earlier_answers(given, settings):
    setup = Setup(**given, takes_defaults=True)
    game = setup.ask_game()
    assert (game.rows, game.columns, game.players) == settings
    assert len({baron.mark for baron in setup.ask_barons(game.players)} - set("P.:")) == game.players


def test_the_default_mark_is_the_first_free_letter():
    assert re.findall(r"character\): \[(.)\]", transcript("3|||B||||||quit")) == ["A", "A", "C"]


def test_barons_too_many_for_the_board_of_the_options_are_asked_again():
    assert "too small for 5 players\nHow many barons?" in transcript("5", "--rows", "2", "--columns", "2")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rows 101", "--rows"),
        ("--barons 0", "--barons"),
        ("--marks AA", "already marks baron 1"),
        ("--marks AP", "already marks a policeman"),
        ("--marks A\x1b", "must be visible"),
        ("--marks=", "a character for each baron"),
        ("--played-by human", "h for a human"),
        ("--played-by " + "c" * 1001, "1,000"),
        ("--barons 3 --marks AB", "--barons gives 3, --marks gives 2"),
        ("--marks AB --played-by h", "--marks gives 2, --played-by gives 1"),
        ("--barons 101 --columns 1", "too small for 101 players"),
        ("--strategy greedy", "No such option"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_options_are_refused_before_any_question(options, cause):
    result = CliRunner().invoke(command, options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_board_is_readable_without_colour():
    shown = transcript(r"2|4|6|[|h|\|h|d 1 1|D,4,6|p2, 4|police 4 2|dealer 3 4|quit", "--target", "100000")
    assert [line.rstrip() for line in shown.split("Round 3, target 100,000\n")[-1].splitlines()[:5]] == [
        r"   1  2  3  4  5  6   Baron     Money   Income  To the target",
        r"1  [ │:│ . │.│ .  .   ─────────────────────────────────────────",
        r"2 ─:─┼:┼─:─ P ─:──.─  [ human  20,160  +29,190  ■■········  20%",
        r"3  . │.│ : [[] :  :   \ human  19,110   +6,510  ■·········  19%",
        r"4 ─.─ P ─:─┼:┼─:──\─",
    ]


def test_each_baron_has_a_colour_unless_no_color_is_set():
    backgrounds = {}
    for no_color in ("", "1"):
        shown, _ = start(2, 2, "Ac Bc Cc", NO_COLOR=no_color).end()
        backgrounds[no_color] = set(re.findall(r"48;[0-9;]+m [ABC] ", shown))
    assert len({style[:-3] for style in backgrounds[""]}) == 3
    assert not backgrounds["1"]


def test_an_ascii_terminal_gets_an_ascii_board():
    console = start(2, 2, "Ah", PYTHONIOENCODING="ascii")
    console.answer("Your move, A:", "p 1 1")
    shown = without_styles(console.answer("Your move, A:", "quit"))
    assert "[P]-.-" in shown
    assert "?" not in shown
    console.end()


def test_a_wide_board_is_cut_into_bands():
    lines = transcript("1|2|100|A|h|quit", width=80).splitlines()
    headings = [line.split() for line in lines if re.fullmatch(r"[ \d]+", line)]
    assert [int(number) for heading in headings for number in heading] == list(range(1, 101))
    assert max(map(len, lines)) <= 80


def test_undo_goes_back_to_the_last_human_move():
    turns = transcript("3|5|5|A|c|B|h|C|c|undo|d 5 5|undo|undo|quit", "--seed", "1").split("Your move, B:")
    first_board = turns[0][turns[0].index("Round 1") :]
    assert "A places a dealer" in turns[0]
    assert ["no human move" in turn for turn in turns] == [False, True, False, False, True, False]
    assert "Round 2" in turns[2]
    assert turns[3].endswith(first_board)


def test_the_hint_looks_ahead_and_leaves_a_seeded_game_as_it_was():
    def replies(answers):
        return re.findall("B .* column .", transcript(answers, "-y", "--seed", "1"))

    move = cartel.look_ahead(cartel.Game(), Random(0))
    assert move != cartel.greedy(cartel.Game(), Random(0))
    assert f"Try d {move.row + 1} {move.column + 1}" in transcript("hint|quit", "-y")
    assert replies("hint|d 2 2|hint|p 1 1|hint|p 8 8|quit") == replies("d 2 2|p 1 1|p 8 8|quit")


def test_help_names_every_command():
    explanation = transcript("1|1|1|A|h|HELP|quit").split("Your move, A:")[1]
    assert all(f"\n  {word} " in explanation for word in ("d", "p", "hint", "undo", "quit"))


def test_default_strategy_alone_decides_how_the_computer_plays(monkeypatch):
    def first_moves(*options):
        return re.findall(r"A (places|calls) .* row (\d), column (\d)", transcript("1|5|5|A|c", *options))[:3]

    assert cartel.DEFAULT_STRATEGY is cartel.look_ahead
    monkeypatch.setattr(cartel, "DEFAULT_STRATEGY", cartel.first_free)
    assert first_moves() == [("places", "1", "1"), ("places", "1", "2"), ("places", "1", "3")]
    monkeypatch.setattr(cartel, "DEFAULT_STRATEGY", cartel.random_free)
    assert first_moves("--seed", "1") == first_moves("--seed", "1") != first_moves("--seed", "2")


@pytest.mark.parametrize("target", ["0", "lots", str(2**63)])
def test_a_bad_target_is_refused_before_any_question(target):
    result = CliRunner().invoke(command, ["--target", target])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--target" in result.stderr


@settings(max_examples=40)
@given(st.lists(st.text() | st.from_regex(r"[dp][ ,]-?[0-4][ ,][0-4]|undo|hint", fullmatch=True)))
def test_nothing_typed_in_play_breaks_the_game_or_reaches_the_terminal(answers):
    shown = transcript("|".join(["2|3|3|A|h|B|c", *answers]), "--target", "9999999")
    assert shown.replace("\n", "").isprintable()


def test_the_picture_in_the_docs_is_of_the_real_output():
    def words(svg):
        return re.sub(r"<style>.*</style>|<[^>]*>|\s|&#160;", "", svg, flags=re.DOTALL)

    assert words(draw_cartel_board.PICTURE.read_text(encoding="utf-8")) == words(draw_cartel_board.picture())
