"""Saving a game in `play`, and going on with it."""

import signal

import pytest
from click.testing import CliRunner

from pycards import InputError, durak
from pycards.cli.durak.interactive.play import play
from pycards.cli.durak.interactive.saving import SaveFile
from tests.cli.console import Console

HIDDEN = ["--hidden", "--rules", "podkidnoy", "--seed", "1", "--seat", "1", "--level", "easy"]
DEAL = next(durak.random_deals(1, 1, "podkidnoy"))
LEAD = str(DEAL.hands[0][0])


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
