"""Line editing and the streams of a question, through a pseudo-terminal."""

import os
import shlex
import sys

import pexpect
import pytest

LEFT, UP, HOME, BACKSPACE = "\x1b[D", "\x1b[A", "\x01", "\x7f"
CURSOR_UP = "\x1b[A"
ECHO = """
from rich.text import Text
from pycards.cli import terminal
terminal.prepare_streams()
while (answer := terminal.ask(Text.assemble(("Say", "red"), ">"), str, default="yes")) != "stop":
    print(f"heard {answer}.", flush=True)
"""


def start(script=ECHO, redirection="", columns=80):
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "COLUMNS": str(columns), "INPUTRC": os.devnull}
    command = f"{shlex.join([sys.executable, '-c', script])} {redirection}"
    return pexpect.spawn("sh", ["-c", command], env=environment, encoding="utf-8", timeout=60, dimensions=(24, columns))


def answer(process, keys):
    """Returns what was shown before the question's end."""
    process.expect_exact("> [yes] ")
    process.sendline(keys)
    return process.before


def finish(process):
    shown = answer(process, "stop")
    process.expect(pexpect.EOF)
    process.close()
    return shown


def test_keys_edit_the_line_and_recall_earlier_ones():
    pytest.importorskip("readline")
    process = start()
    assert answer(process, f" 3 4{LEFT}1{HOME}d").endswith("\x1b[31mSay\x1b[0m")
    assert "heard d 3 14." in answer(process, f"{UP}{BACKSPACE}5")
    assert "heard d 3 15." in answer(process, " ")
    assert "heard yes." in finish(process)


def test_colours_take_no_room_on_the_line():
    pytest.importorskip("readline")
    process = start(columns=30)
    fits = "x" * (29 - len("Say> [yes] "))
    answer(process, f"{fits}{HOME}")
    assert CURSOR_UP not in finish(process)  # as it would be, to get home, if the line were thought to wrap


def test_questions_need_no_readline():
    process = start("import sys; sys.modules['readline'] = None" + ECHO)
    assert answer(process, "no") == "Say"
    assert "heard no." in finish(process)


def test_questions_stay_on_the_terminal_when_results_go_to_a_file(tmp_path):
    process = start(redirection=f"> {tmp_path}/results")
    answer(process, "no")
    finish(process)
    assert (tmp_path / "results").read_text() == "heard no.\n"


def test_questions_stay_in_order_with_results_in_a_pipe(tmp_path):
    process = start(redirection=f"| tee {tmp_path}/log")
    answer(process, "no")
    finish(process)
    assert (tmp_path / "log").read_text() == "Say> [yes] heard no.\nSay> [yes] "
