"""`pycards juch`, as a real process."""

import signal
import subprocess
from pathlib import Path

import pytest
from pexpect.popen_spawn import PopenSpawn

from tests.reference import juch as reference

DATA = Path(__file__).parents[1] / "data"
SAMPLE = DATA / "juch-sample.txt"
_, CHEATING, HONEST = SAMPLE.read_text().splitlines()
ACCUSATION = "Hrac 4 podvadzal v 1. kole"


def juch(*arguments, stdin="", stderr=subprocess.PIPE):
    command = ["pycards", "juch", *arguments]
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, stderr=stderr, text=True, timeout=60)
    return done.returncode, done.stdout, done.stderr


def test_files_and_standard_input_each_have_their_own_count():
    expected = (DATA / "juch-games.ans").read_text() + "OK\n" + (DATA / "juch-sample.ans").read_text()
    assert juch(DATA / "juch-games.txt", "-", SAMPLE, stdin=f"1\n{HONEST}") == (0, expected, "")


def test_a_bad_game_stops_the_run_after_the_earlier_answers():
    result = juch(stdin=f"{HONEST}\n7B 7B\n{HONEST}\n", stderr=subprocess.STDOUT)
    assert result == (2, "OK\n<stdin>:2: 7B appears twice\n", None)


def test_keep_going_keeps_the_answers_aligned():
    status, output, errors = juch("--keep-going", "-", SAMPLE, stdin=f"4\n{HONEST}\n7B 7B\n{CHEATING}\n")
    assert (status, output.splitlines()) == (2, ["OK", "error", ACCUSATION, ACCUSATION, "OK"])
    assert errors == "<stdin>:3: 7B appears twice\n<stdin>:1: the count is 4, but the games end after 3\n"
    assert juch("--keep-going", SAMPLE)[0] == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\x7fELF\x02\x01\x01\0", "binary file"), (None, "No such file")],
    ids=["binary", "missing"],
)
def test_an_unreadable_file_is_refused_even_with_keep_going(content, cause, tmp_path):
    if content:
        (tmp_path / "games").write_bytes(content)
    status, output, errors = juch("--keep-going", tmp_path / "games", SAMPLE)
    assert (status, output) == (2, "")
    assert errors.startswith(f"{tmp_path / 'games'}:")
    assert cause in errors


@pytest.mark.parametrize("options", [[], ["--explain"]])
def test_a_slow_pipe_is_answered_line_by_line_until_ctrl_c(options):
    process = PopenSpawn(["pycards", "juch", *options], encoding="utf-8")
    for game, verdict in [(CHEATING, ACCUSATION), (HONEST.lower(), "OK"), (CHEATING, ACCUSATION)]:
        process.sendline(game)
        process.expect_exact(verdict)
    process.kill(signal.SIGINT)
    assert "Traceback" not in process.read()
    assert process.wait() == 130
    process.proc.communicate()


def test_a_closed_pipe_ends_quietly():
    pipeline = f"set -o pipefail; pycards juch < <(yes '{HONEST}') | head -1"
    done = subprocess.run(["bash", "-c", pipeline], capture_output=True, text=True, timeout=60)
    assert (done.returncode, len(done.stdout.splitlines()), done.stderr) == (0, 1, "")


def test_explain_marks_the_cheat_and_its_exposure():
    status, output, _ = juch("--explain", "--keep-going", stdin=f"{CHEATING}\n7B\n{HONEST}\n")
    rows = [line.replace("│", " ").split() for line in output.splitlines()]
    assert status == 2
    assert [line for line in output.splitlines() if line.startswith("Game")] == [
        f"Game 1: {ACCUSATION}",
        "Game 2: error",
        "Game 3: OK",
    ]
    assert "Player 4 held 8B 9B JB 9L JL QL KL QA" in output
    assert ["1", ">", "7B", "AB", "AH", "QA!", "2"] in rows
    assert ["3", "KB", ">", "TB", "KH", "JB*", "1"] in rows
    assert "Player 4 played QA on 7B in trick 1, yet had JB to play in trick 3." in output
    assert "\x1b" not in output


def test_generate_writes_a_contest_test():
    result = juch("--generate", "20", "--seed", "1")
    count, *games = result[1].splitlines()
    assert (count, len(games)) == ("20", 20)
    assert 0 < [reference.verdict(game) for game in games].count("OK") < 20
    assert juch("--generate", "20", "--seed", "1") == result


@pytest.mark.parametrize("arguments", ["--seed 1", "--generate -1", "--generate 1 --explain", "--generate 1 games.txt"])
def test_bad_usage(arguments):
    status, output, errors = juch(*arguments.split())
    assert (status, output) == (2, "")
    assert "--generate" in errors.splitlines()[-1]


@pytest.mark.parametrize("count", [0, 1001])
def test_a_generated_test_stays_within_the_contests_limits(count):
    status, output, errors = juch("--generate", str(count))
    assert (status, output) == (2, "")
    assert "1<=x<=1000" in errors
