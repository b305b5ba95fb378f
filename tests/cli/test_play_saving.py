"""Saving a game in `play`, and going on with it."""

import os
import shlex
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pycards import InputError, durak
from pycards.cli.play import command as play
from pycards.durak.play.saving import SaveFile
from tests.cli.console import Console

HIDDEN = ["--hidden", "--rules", "podkidnoy", "--seed", "1", "--seat", "1", "--level", "easy"]
DEAL = next(durak.random_deals(1, 1, "podkidnoy"))
LEAD = "7S"  # the computer has a choice of replies


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(typed, *arguments):
    return CliRunner().invoke(play, arguments, "\n".join([*typed, "quit\n"]))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP, "end of input"])
def test_no_ending_loses_the_game(ending):
    console = Console("durak", "play", *HIDDEN, "--save", "game")
    console.answer("Move 1>", LEAD)
    assert "\x1b[2J" in console.until("Move 2>")
    if ending == "end of input":
        console.process.sendeof()
    else:
        console.process.kill(ending)
        console.process.sendline()  # Python misses a signal that comes in the instant before it waits for input
    assert "Traceback" not in console.end()[0]
    game = durak.read_game("game")
    assert (game.start, game.moves[0], game.position.to_move) == (DEAL, LEAD, 0)


def test_a_move_is_saved_before_the_computer_answers_it(monkeypatch):
    on_disk = []

    def interrupted(*_):
        on_disk.extend(durak.read_game("game").moves)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(durak.Bot, "__call__", interrupted)
        played([LEAD], *HIDDEN, "--save", "game")
    assert on_disk == [LEAD]
    assert f"You lead {LEAD[0]}".replace("T", "10") in played([], "game").stdout


def test_a_seed_gives_the_same_game_even_after_a_break_or_an_undo(tmp_path):
    options = ["--hidden", "--rules", "perevodnoy", "--seed", "2", "--seat", "2", "--level", "1", "--cards", "lt"]
    whole = played(["take"] * 3, *options, "--save", "whole").stdout
    played(["take", "take", "undo"], *options, "--save", "parts")
    resumed = played(["take"] * 2, "parts", "--save", "./parts", "--seed", "2").stdout
    assert len(durak.read_game("whole").bouts) > 3
    assert (tmp_path / "parts").read_text() == (tmp_path / "whole").read_text()
    assert resumed.rpartition("The computer (")[2] == whole.rpartition("The computer (")[2]


def test_an_open_game_is_saved_and_goes_on(tmp_path):
    (tmp_path / "deal").write_text("S | 7H 7D AS | 8H 8D 9C |")
    played(["1", "7h 7d", "save", ""], "deal", "--rules", "podkidnoy")
    game = durak.read_game("durak-game.txt")
    assert game.open_hands
    assert game.bouts[0].attacks == ("7H", "7D")
    assert "attacking  7♥ 7♦ A♠" in played(["undo"] * 3, "durak-game.txt").stdout


def test_save_asks_before_it_replaces_and_then_keeps_up(tmp_path):
    (tmp_path / "My Notes").write_text("mine")
    shown = played(["save My Notes", "", "save no/folder", "save \0"], *HIDDEN).stdout
    assert shown.count("Not saved") == 3
    assert (tmp_path / "My Notes").read_text() == "mine"
    assert played(["save My Notes", "y", LEAD, "save"], *HIDDEN).stdout.count("Saved in My Notes") == 2
    assert durak.read_game("My Notes").moves[0] == LEAD
    assert [path.name for path in tmp_path.iterdir()] == ["My Notes"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--save", "deal"], "deal: the file exists"),
        (["deal", "--hidden", "--save", "deal"], "deal: the file exists"),
        (["open", "--save", "deal"], "deal: the file exists"),
        (["--hidden", "--save", "no/folder"], "no/folder: the game cannot be saved here: No such file"),
        (["--hidden", "--save", "."], "Not an ordinary file"),
        (["open", "--hidden"], "this game has open hands"),
        (["open", "--rules", "perevodnoy"], "rules are podkidnoy, not perevodnoy"),
        (["open", "--rules", "durnius"], "rules are podkidnoy, not durnius"),
        (["wrong"], "wrong:3: the attacker does not hold 8H"),
    ],
)
def test_what_is_refused_before_the_game_starts(tmp_path, arguments, cause):
    files = {"deal": str(DEAL), "open": str(durak.Game(DEAL, True)), "wrong": "rules podkidnoy\nS | 7H | 8H |\n8H"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    result = played([], *arguments)
    assert isinstance(result.exception, InputError)
    assert cause in str(result.exception)
    assert result.stdout == ""
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("arguments", [["--level", "easy"], ["--hidden", "--level", "4"], ["--save", "-"]])
def test_wrong_options(arguments):
    assert played([], *arguments).exit_code == 2


def test_a_full_disk_spares_the_last_record_and_the_new_one_is_shown(tmp_path, monkeypatch):
    def fill_up(descriptor):
        if (tmp_path / "game").read_text():
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fill_up)
    result = played([LEAD], *HIDDEN, "--save", "game")
    assert "Not saved: game: No space left on device." in result.stdout
    assert durak.parse_game(result.stderr.partition("Here is the record:")[2]).moves[0] == LEAD
    assert durak.read_game("game") == durak.Game(DEAL)
    assert [path.name for path in tmp_path.iterdir()] == ["game"]


def test_a_link_and_a_files_mode_are_kept(tmp_path):
    (tmp_path / "game").touch(0o640)
    (tmp_path / "link").symlink_to("game")
    SaveFile("link", "record", may_replace=True)
    assert (tmp_path / "game").read_text() == "record"
    assert (tmp_path / "game").stat().st_mode & 0o777 == 0o640


def test_a_record_that_an_editor_has_changed_keeps_its_seat_and_level(tmp_path):
    played([], *HIDDEN, "--seat", "2", "--save", "game")
    headings = (tmp_path / "game").read_text().partition(" 1. ")[0]
    (tmp_path / "game").write_text(headings.replace(" ", "\N{NO-BREAK SPACE}"), encoding="utf-16")
    shown = played([], "game").stdout
    assert "The computer (easy)" in shown
    assert "The computer leads" in shown


@pytest.mark.parametrize("ending", ["q", signal.SIGINT, signal.SIGHUP, signal.SIGKILL, "end of input"])
def test_a_game_at_a_terminal_is_kept_unasked(data_folder, ending):
    console = Console("durak", "play", *HIDDEN)
    console.answer("Move 1>", LEAD)
    console.until("Move 2>")
    if ending == "q":
        console.process.sendline("q")
    elif ending == "end of input":
        console.process.sendeof()
    else:
        console.process.kill(ending)
        console.process.sendline()
    shown, _ = console.end()
    (kept,) = data_folder.iterdir()
    assert durak.read_game(kept).moves[0] == LEAD
    if ending not in (signal.SIGHUP, signal.SIGKILL):
        assert f"To go on:\n  pycards durak play {kept}\n" in shown

    console = Console("durak", "play", str(kept))
    assert "The computer (easy)" in console.answer("Move 2>", "undo")
    console.answer("Move 1>", "quit")
    console.end()
    assert [durak.read_game(each).moves for each in data_folder.iterdir()] == [()]


def test_the_way_on_is_safe_to_paste():
    console = Console("durak", "play", *HIDDEN, "--save=-it's $(mine)")
    console.answer("Move 1>", "quit")
    command = console.end()[0].splitlines()[-1]
    assert shlex.split(command) == ["pycards", "durak", "play", "./-it's $(mine)", "--save", "./-it's $(mine)"]


def test_a_scripted_game_leaves_the_data_folder_alone(data_folder):
    assert played([LEAD], *HIDDEN).exit_code == 0
    assert not data_folder.exists()


def test_a_data_folder_that_cannot_be_written_loses_nothing(tmp_path):
    (tmp_path / "file").touch()
    console = Console("durak", "play", *HIDDEN, XDG_DATA_HOME=str(tmp_path / "file"))
    assert "Not saved: your data folder" in console.answer("Move 1>", LEAD)
    console.answer("Move 2>", "quit")
    assert durak.parse_game(console.end()[0].partition("Here is the record:")[2]).moves[0] == LEAD


@pytest.mark.parametrize("next_save", ["game", "another"])
def test_a_killed_save_leaves_no_file_behind_for_good(tmp_path, next_save):
    killed = "import os; os.fsync = lambda _: os._exit(9); from pycards.__main__ import main; main()"
    played([], *HIDDEN, "--save", "game")
    assert subprocess.run([sys.executable, "-c", killed, "durak", "play", "game", "--save", "game"]).returncode == 9
    (draft,) = {*tmp_path.iterdir()} - {tmp_path / "game"}
    if next_save == "another":
        os.utime(draft, (0, 0))
    played([], "game", "--save", next_save)
    assert {path.name for path in tmp_path.iterdir()} == {"game", next_save}


def test_going_on_keeps_the_title_the_comments_and_the_marks(tmp_path):
    (tmp_path / "game").write_text(
        "Friday evening\n# against Ann\nrules podkidnoy # as at home\nhands open\nS | 7H 9D AS KS | 8H 8D 9C 6C |\n"
        "# a quiet start\n1. 7H?/8H # too low\n2. 6C/KS # player 2 leads # and loses\n# what now?\n"
    )
    notes = ["Friday evening\n# against Ann\n", "# as at home", "# a quiet start", "7H?/8H # too low", "# and loses"]
    for typed, moves in ([], 4), (["AS"], 8), (["undo"] * 9, 0):
        assert played(typed, "game", "--save", "game", "--seat", "1").exit_code == 0
        saved = (tmp_path / "game").read_text()
        assert [saved.count(note) for note in [*notes, "# what now?", "# You are player 1"]] == [1] * 7
        assert len(durak.read_game("game").moves) == moves
