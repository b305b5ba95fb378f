"""`--output` and `--resume`: nothing is overwritten, lost or doubled."""

import errno
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pandas as pd
import portalocker
import pytest

from pycards import InputError, durak
from pycards.durak.io.results import Format, ResultFile
from tests.cli.command import pycards
from tests.durak.support import DATA

LINES = (DATA / "durnius-small.txt").read_text().splitlines(keepends=True)
ANSWERS = (DATA / "durnius-small.ans").read_text().split()


@pytest.fixture(params=["csv", "jsonl"])
def run(request, tmp_path):
    return Run(tmp_path, request.param)


class Run:
    def __init__(self, folder, format):
        self.input, self.output, self.format = folder / "in.txt", folder / "out", format
        self.input.write_text("".join(LINES[:50]))
        self.arguments = ["durak", "solve", "--format", format, "--output", self.output, "--resume"]

    def resume(self, *arguments, **options):
        return pycards(*self.arguments, self.input, *arguments, **options)

    def start_until(self, size, lines):
        """A run on a pipe that stays open, so that it cannot finish, once it has written `size` bytes."""
        process = subprocess.Popen(["pycards", *self.arguments], stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdin.write("".join(lines).encode())
        process.stdin.flush()
        while not self.output.exists() or self.output.stat().st_size < size:
            assert process.poll() is None
            time.sleep(0.0002)
        return process

    def results(self):
        read = pd.read_csv if self.format == "csv" else lambda path, dtype: pd.read_json(path, lines=True, dtype=dtype)
        table = read(self.output, dtype={"outcome": str})
        return list(zip(table.line, table.outcome, strict=True))

    def assert_refused(self, message, *arguments):
        before = self.output.read_bytes()
        status, _, err = self.resume(*arguments)
        assert (status, self.output.read_bytes()) == (2, before)
        assert message in err


def test_killed_at_twenty_points_a_run_ends_like_an_unbroken_one(run):
    lines = LINES * 10
    run.input.write_text("".join(lines))
    assert pycards(*run.arguments, stdin="".join(lines)).status == 0
    size = run.output.stat().st_size
    run.output.unlink()
    for share in sorted(random.Random(1).sample(range(1, 90), 20)):
        with run.start_until(size * share // 100, lines[: len(lines) * (share + 5) // 100]) as process:
            process.kill()
    assert 0 < len(run.output.read_text().splitlines()) < len(lines)
    assert run.resume() == (0, "", "")
    assert run.results() == list(enumerate(ANSWERS * 10, 1))


def test_ctrl_c_exits_with_130_and_leaves_a_resumable_file(run):
    with run.start_until(500, LINES[:30]) as process:
        assert "another run is writing to this file" in run.resume().err
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
    assert run.resume().status == 0
    assert run.results() == list(enumerate(ANSWERS[:50], 1))


@pytest.mark.parametrize(
    ("length", "tail"),
    [(0, b""), (5, b""), (200, b""), (-1, b""), (300, b"\0" * 99_999)],
    ids=lambda value: str(value)[:6],
)
def test_a_torn_last_line_is_written_again(run, length, tail):
    run.resume()
    run.output.write_bytes(run.output.read_bytes()[:length] + tail)
    assert run.resume().status == 0
    assert run.results() == list(enumerate(ANSWERS[:50], 1))


def test_a_full_disk_gets_a_clear_error_and_leaves_a_resumable_file(run):
    result = run.resume(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert result == (1, "", f"{run.output}: File too large\n")
    assert run.resume().status == 0
    assert run.results() == list(enumerate(ANSWERS[:50], 1))


def test_a_finished_run_is_left_as_it_is_and_its_errors_still_count(run):
    run.input.write_text(f"{LINES[0]}junk\n{LINES[1]}")
    run.resume("--keep-going")
    before = run.output.read_bytes()
    assert (run.resume("--keep-going").status, run.output.read_bytes()) == (2, before)
    assert run.results() == [(1, ANSWERS[0]), (2, "error"), (3, ANSWERS[1])]
    assert run.resume().err.startswith(f"{run.input}:2: the line has no '|'")
    run.input.write_text(LINES[0] + LINES[2] + LINES[1])
    run.assert_refused(f"this error is not that of {run.input}:2; if the input was mended, delete the records")


def test_a_run_goes_on_when_its_messages_cannot_be_written(run):
    run.input.write_text(f"KH\n{LINES[0]}")
    with Path("/dev/full").open("w") as full:
        assert run.resume("--keep-going", stderr=full).status == 2
    assert run.results() == [(1, "error"), (2, ANSWERS[0])]


def test_a_run_that_a_bad_line_stopped_goes_on_once_it_is_mended(run):
    run.input.write_text(f"{LINES[0]}junk\n")
    assert run.resume().status == 2
    run.input.write_text(LINES[0] + LINES[1])
    assert run.resume().status == 0
    assert run.results() == list(enumerate(ANSWERS[:2], 1))


def test_a_file_that_another_run_made_is_refused_untouched(run):
    run.resume()
    run.output.write_bytes(run.output.read_bytes()[:-9])
    run.assert_refused("under the rules 'durnius', not 'durnius may-take=yes'", "--may-take")
    run.assert_refused("same --format and --all-moves", "--all-moves")
    run.assert_refused("same --format and --all-moves", "--format", "csv" if run.format == "jsonl" else "jsonl")
    run.input.write_text("".join(LINES[:40] + LINES[41:]))
    run.assert_refused(f"made from other input: this is not {run.input}:41")
    run.input.write_text("".join(LINES[:40]))
    run.assert_refused("more records than the input has positions")
    for notes in ("my notes, without a newline", '{"source": "my survey", "answers": [1, 2]}'):
        run.output.write_text(notes)
        run.assert_refused("cannot resume")


def test_output_overwrites_neither_a_file_nor_the_input(tmp_path):
    deals, link, answers = tmp_path / "deals", tmp_path / "link", tmp_path / "answers"
    deals.write_text(LINES[0])
    link.symlink_to(deals)
    assert pycards("durak", "solve", deals, "--output", answers) == (0, "", "")
    assert "the file exists" in pycards("durak", "solve", deals, "--output", answers).err
    assert pycards("durak", "solve", deals, "--output", link).err == f"{link}: the output is also an input\n"
    with deals.open() as stdin:
        result = pycards("durak", "solve", "--format", "csv", "--resume", "--output", deals, stdin=stdin)
    assert "the output is also an input" in result.err
    assert (deals.read_text(), answers.read_text()) == (LINES[0], ANSWERS[0] + "\n")


A, B, C = (str(durak.parse(line)) for line in LINES[:3])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("S | 6H 7H | 8H XX |\nS | AH KH | 6D 7D |", "S | 6H 7H | 8H 9H |\nS | 6D 7D | AD KD |"),
        ("S | XX | 8H |\nS | YY | 8H |", f"{A}\n{B}"),
        ("S | XX | 8H |\nS | YY | 8H |", "\n\nS | 6H | 6H |\nS | 7H | 7H |"),
        (f"{A}\nKH\n{B}", f"{A}\n{B}"),
        (f"{A}\n{B}", f"{A}\nKH\n{B}"),
    ],
    ids=["mended and changed", "only errors", "other errors", "a bad line gone", "a bad line added"],
)
def test_stored_errors_excuse_no_other_input(run, before, after):
    run.input.write_text(before)
    run.resume("--keep-going")
    run.input.write_text(after)
    run.assert_refused("cannot resume", "--keep-going")


def test_a_file_that_cannot_be_locked_is_refused(tmp_path, monkeypatch):
    def no_locks(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(portalocker.portalocker, "LOCKER", no_locks)
    with pytest.raises(InputError, match=r"cannot be locked .*No locks available"):
        ResultFile(str(tmp_path / "out"), Format("csv", durak.DURNIUS), resume=False)


def test_lines_may_move_but_positions_may_not(run):
    run.input.write_text(f"# note\n{A}\nKH\n{B}\n{C}\n")
    run.resume("--keep-going")
    before = run.output.read_bytes()
    run.input.write_text(f"{A}\nKH\n{B}\n{C}\n")
    status, _, err = run.resume("--keep-going")
    assert (status, err.count("\n"), run.output.read_bytes()) == (2, 1, before)
    assert err.startswith(f"{run.input}:2: the line has no '|'")
    run.input.write_text(f"# note\n{A}\nKH\n{C}\n{B}\n")
    run.assert_refused(f"made from other input: this is not {run.input}:4")
