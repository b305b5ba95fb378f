"""Questions that are asked again until the answer is good, with line editing on a terminal."""

import importlib
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from pycards import InputError
from pycards.cli import terminal

if TYPE_CHECKING:
    from rich.text import Text

T = TypeVar("T")

MAX_ANSWER_LENGTH = 64 * 1024

_STYLE_CODE = re.compile(r"\x1b\[[0-9;]*m")


def ask(question: "str | Text", convert: Callable[[str], T], default: str = "") -> T:
    """Ask until `convert` accepts the answer; it refuses one by raising a `ValueError` that says why.

    An empty answer stands for the default, if there is one. A `Text` has its colours on a terminal. The end of input
    raises `EOFError`, which ends the program quietly.
    """
    ending = f" [{default}] " if default else " "
    while True:
        line = _edit_line(_coloured(question) + ending) if _can_edit() else _read_line(f"{question}{ending}")
        if len(line) > MAX_ANSWER_LENGTH:
            raise InputError(f"the line is longer than {MAX_ANSWER_LENGTH // 1024} KiB", "<stdin>")
        try:
            return convert(line.strip() or default)
        except ValueError as error:
            say(terminal.printable(str(error)))


def say(text: str, end: str = "\n") -> None:
    """Write a part of the dialogue: in order with the results, unless they go to a file and the user would miss it."""
    # A pipe is not seekable. It may lead back to the terminal, as `tee` does, and stderr would overtake it.
    is_hidden = sys.stdin.isatty() and not sys.stdout.isatty() and sys.stdout.seekable()
    print(text, end=end, file=sys.stderr if is_hidden else sys.stdout, flush=True)


def number(answer: str, most: int) -> int:
    """The answer as a number from 1 to `most`."""
    if not (answer.isdecimal() and len(answer) < 20 and 1 <= int(answer) <= most):
        raise ValueError(f"type a whole number from 1 to {most}")
    return int(answer)


def _can_edit() -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    try:
        importlib.import_module("readline")  # from now on `input` uses it
    except ImportError:
        return False  # as on Windows, whose console edits lines by itself
    return True


def _edit_line(prompt: str) -> str:
    # Readline counts the prompt's width to place the cursor, leaving out what is between these two marks.
    return input(_STYLE_CODE.sub("\x01\\g<0>\x02", prompt))


def _read_line(prompt: str) -> str:
    say(prompt, end="")
    # Not `input`, which would read an endless line until the memory ran out.
    line = sys.stdin.readline(MAX_ANSWER_LENGTH + 1)
    if not line:
        raise EOFError
    if not sys.stdin.isatty():
        print()  # no terminal has echoed the end of the line
    return line.rstrip("\n")


def _coloured(question: "str | Text") -> str:
    if isinstance(question, str):
        return question
    console = terminal.console()
    with console.capture() as capture:
        console.print(question, end="", soft_wrap=True)
    return capture.get()
