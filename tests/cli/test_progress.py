"""`--threads`, and the signs of life that a long search gives on a terminal."""

import re

import pexpect
import pytest

from pycards import durak
from tests.cli.command import pycards
from tests.cli.console import Console
from tests.durak.support import HARD

STATUS = r"\d\d:\d\d, [\d,]+\.\dM nodes, \d of 6 moves settled"
PODKIDNOY = "--rules", "podkidnoy"


def test_threads_give_the_same_answers():
    deals = "".join(f"{deal}\n" for deal in durak.random_deals(12, seed=3, rules=durak.PODKIDNOY, stock=7))
    alone = pycards("durak", "solve", *PODKIDNOY, stdin=deals)
    assert len(alone.out.split()) == 12
    assert pycards("durak", "solve", *PODKIDNOY, "--threads", 3, "--jobs", 2, "--memory", 64, stdin=deals) == alone


@pytest.mark.parametrize("command", ["solve", "analyse", "play"])
def test_a_bad_number_of_threads_is_refused(command):
    status, out, err = pycards("durak", command, "--threads", 0)
    assert (status, out) == (2, "")
    assert "'--threads': must be from 1 to" in err


def test_a_long_analysis_shows_that_it_is_alive_until_ctrl_c():
    console = Console("durak", "analyse", *PODKIDNOY, str(HARD))
    console.process.expect(f"Searching: {STATUS}")
    console.process.sendcontrol("c")
    shown, status = console.end()
    assert status == 130
    assert re.search(r"\r +\r\n$", shown)  # the line is wiped


def test_so_does_a_batch_behind_a_hard_position(tmp_path):
    (tmp_path / "deal").write_text(f"{HARD}\n")
    console = Console("durak", "solve", *PODKIDNOY, "--threads", "2", str(tmp_path / "deal"), width=80)
    console.process.expect(f"0 of 1; {STATUS}")
    console.process.sendcontrol("c")
    assert console.end()[1] == 130


def test_so_does_a_typed_position_and_its_answer_has_the_line_to_itself():
    console = Console("durak", "solve", *PODKIDNOY, "--time-limit", "2.5")
    console.process.sendline(str(HARD))
    console.process.expect(f"Searching: {STATUS}")
    console.process.expect(r"\r +\runknown\r\n")
    console.process.sendcontrol("d")
    assert console.end()[1] == 0


def test_the_line_makes_way_for_an_answer_that_comes_through_a_pipe():
    command = "pycards durak solve --rules podkidnoy --time-limit 2.5 | cat"
    with pexpect.spawn("sh", ["-c", command], encoding="utf-8", timeout=60) as process:
        process.sendline(str(HARD))
        process.expect(f"Searching: {STATUS}")
        process.expect(r"\r +\runknown\r\n")
        process.sendeof()
        process.expect(pexpect.EOF)


def test_a_pipe_is_shown_nothing():
    assert pycards("durak", "analyse", *PODKIDNOY, "--time-limit", 1.5, str(HARD)).err == ""
