"""`--output` and `--resume`: nothing is overwritten, lost or doubled."""

import io
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pandas as pd
import pytest

from pycards import durak
from pycards.cli.durak.batch.pairing import Pairing
from pycards.cli.durak.batch.records import FIELDS, format_named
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
    run.input.write_text(LINES[0] + LINES[2] + LINES[1])
    run.resume()
    assert run.results() == [(1, ANSWERS[0]), (2, "error"), (3, ANSWERS[1]), (2, ANSWERS[2])]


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
LISTED_A = "|".join(f"[{field}]" for field in A.split("|"))
DEAL = next(durak.random_deals(1, seed=1))
JUDGE = DEAL.text("judge")

# An input, the records that the first release stored for it (None for an error), and those that it still lacks.
READ_OTHERWISE = {
    "skipped lines": (["```", A, "KH", B, "```"], {1: None, 2: A, 3: None, 4: B, 5: None}, {}),
    "a line now readable": ([B, LISTED_A, "KH", C, A], {1: B, 2: None, 3: None, 4: C}, {2: A, 5: A}),
    "equal positions": ([LISTED_A, A, LISTED_A, A], {1: None, 2: A, 3: None, 4: A}, {1: A, 3: A}),
    "a stray first line": (
        ["KH", A, "KH", *[B] * 99],
        {1: None, 101: None},
        {2: A, 3: None, **dict.fromkeys(range(4, 103), B)},
    ),
    "a stray line before a deal": (["KS", JUDGE, JUDGE], {1: None, 31: str(DEAL)}, {2: str(DEAL)}),
    "an ace taken for a ten": (
        ["♠ | V♥ | 6♥ |", "♠ | T♥ | K♥ |", "♠ | 7♥ | 6♥ |"],
        {1: None, 2: "S | TH | KH |", 3: "S | 7H | 6H |"},
        {1: "S | JH | 6H |", 2: "S | AH | KH |"},
    ),
}


def record_of(source, line, position):
    outcome = durak.solve(durak.parse(position)).outcome.value if position else "error"
    values = {"source": str(source), "line": line, "position": position, "rules": "durnius", "outcome": outcome}
    return dict.fromkeys(FIELDS) | values


@pytest.mark.parametrize("case", READ_OTHERWISE)
@pytest.mark.parametrize("stored_name", ["in.txt", "its old name"])
def test_records_of_a_file_that_is_now_read_otherwise_leave_just_the_unanswered(case, stored_name):
    lines, stored, lacking = READ_OTHERWISE[case]
    file = io.StringIO("\n".join(lines))
    file.name = "in.txt"
    entries, lacking = list(durak.read_entries(file)), list(lacking.items())
    for done in {0, 1, len(lacking) // 2, len(lacking)}:  # the resumed run may be interrupted too
        pairing = Pairing(iter(entries))
        assert all(pairing.pair(record_of(stored_name, *record)) for record in stored.items())
        assert all(pairing.pair(record_of("in.txt", *record)) for record in lacking[:done])
        left = [(entry.line, entry.position and str(entry.position)) for entry in pairing.unanswered()]
        assert left == lacking[done:]


def test_a_position_that_was_an_error_is_answered_once_after_the_stored_records(run):
    lines, stored, _ = READ_OTHERWISE["a line now readable"]
    run.input.write_text("\n".join(lines))
    layout = format_named(run.format, durak.DURNIUS, all_moves=False)
    before = layout.header + "".join(layout.encode(record_of(run.input, *record)) for record in stored.items())
    run.output.write_text(before)
    for _ in range(2):
        assert run.resume("--keep-going") == (2, "", "")
        assert run.output.read_text().startswith(before)
        assert run.results()[4:] == [(2, ANSWERS[0]), (5, ANSWERS[0])]


def test_stored_errors_excuse_moved_lines_but_not_other_positions(run):
    run.input.write_text(f"# note\n{A}\nKH\n{B}\n{C}\n")
    run.resume("--keep-going")
    before = run.output.read_bytes()
    run.input.write_text(f"{A}\nKH\n{B}\n{C}\n")
    assert (run.resume("--keep-going").err, run.output.read_bytes()) == ("", before)
    run.input.write_text(f"# note\n{A}\nKH\n{C}\n{B}\n")
    run.assert_refused(f"made from other input: this is not {run.input}:4")
