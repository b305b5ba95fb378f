"""`pycards durak prove`, `pycards durak check`, and the checker as a program of its own."""

import os
import shutil
import subprocess
import sys

import pexpect
import pytest

from pycards import durak
from pycards.durak import checker
from tests.cli.command import Result, pycards
from tests.cli.console import Console
from tests.durak.support import DATA, HARD

SAMPLE = (DATA / "strategy-version-1.txt").read_text()


@pytest.fixture(params=["command", "copy"])
def check(request, tmp_path):
    """The command's words. The copy runs where it can import nothing but the standard library."""
    if request.param == "command":
        return ["pycards", "durak", "check"]
    return [sys.executable, "-I", "-S", str(shutil.copy(checker.__file__, tmp_path))]


def run(command, text="", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run(command, input=text, text=True, timeout=120, **options)
    return Result(done.returncode, done.stdout, done.stderr)


def test_the_contests_example_is_proved(check, tmp_path):
    proof = pycards("durak", "prove", DATA / "durnius-sample.txt")
    assert (proof.status, proof.err) == (0, "")
    (tmp_path / "proof").write_text(proof.out, encoding="utf-16", newline="\r\n")
    (deal,) = durak.read(DATA / "durnius-sample.txt")
    report = f"Proved\nrules durnius\nposition {deal}\noutcome 1\nmoves {proof.out.count(' : '):,}\n"
    assert run([*check, tmp_path / "proof"]) == (0, report, "")


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (SAMPLE.rstrip().rpartition("\n")[0], 1, "Not proved: there is no move for player"),
        (SAMPLE[:-3], 2, f"{len(SAMPLE.splitlines())}: the line is cut short"),
        ("", 2, "1: expected the heading"),
    ],
    ids=["hole", "cut", "empty"],
)
def test_a_failure_has_its_status(check, text, status, message):
    result = run(check, text)
    assert result[:2] == (status, "")
    assert message in result.err


def test_a_hole_is_no_success_when_nobody_reads_the_report(check):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert run(check, SAMPLE.rstrip().rpartition("\n")[0], stdout=pipe, stderr=pipe).status != 0


def test_a_missing_or_oversized_file_is_refused(check, tmp_path):
    for arguments, message in ([tmp_path / "none"], "No such file"), (["--max-moves", "2"], "more than 2 moves"):
        status, out, err = run([*check, *arguments], SAMPLE)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert message in err


@pytest.mark.parametrize(
    ("option", "limit"),
    [("--max-moves", "the limit on its moves (0)"), ("--node-limit", "the node limit (0)"), ("--time-limit", "time")],
)
def test_past_a_limit_nothing_is_written(option, limit):
    status, out, err = pycards("durak", "prove", DATA / "durnius-sample.txt", option, 0)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert limit in err


@pytest.mark.parametrize(("text", "count"), [("", "no"), ("S | 6H | 7H |\n" * 2, "more than one")])
def test_prove_takes_one_position(text, count):
    assert pycards("durak", "prove", stdin=text) == (2, "", f"<stdin>: there is {count} position to prove\n")


def test_a_long_proof_shows_that_it_is_alive_until_ctrl_c():
    console = Console("durak", "prove", "--rules", "podkidnoy", str(HARD))
    console.until("Searching: ")
    console.process.sendcontrol("c")
    shown, status = console.end()
    assert (status, "Durak strategy" in shown) == (130, False)


def test_so_does_a_long_check(check, tmp_path):
    os.mkfifo(tmp_path / "proof")  # it stays open, so the check cannot end first
    with (
        pexpect.spawn(check[0], [*check[1:], str(tmp_path / "proof")], env=os.environ | {"TERM": "xterm"}) as process,
        (tmp_path / "proof").open("w") as proof,
    ):
        print("Durak strategy, version 1\nrules durnius\nposition S | 6H | 7H |\noutcome 1", file=proof)
        print(*(f"{deal} : take" for deal in durak.random_deals(10_001, seed=1)), sep="\n", file=proof, flush=True)
        process.expect("10,000 moves read")
        process.sendcontrol("c")
        process.expect(pexpect.EOF)
        assert b"Traceback" not in process.before
        assert process.wait() == 130
