"""Questions that are asked again until the answer is good."""

import sys
from collections.abc import Callable
from typing import TypeVar

from pycards import InputError
from pycards.cli import terminal

T = TypeVar("T")

MAX_ANSWER_LENGTH = 64 * 1024


def ask(question: str, convert: Callable[[str], T]) -> T:
    """Ask until `convert` accepts the answer; it refuses one by raising a `ValueError` that says why.

    The end of input raises `EOFError`, which ends the program quietly.
    """
    while True:
        print(question, end=" ", flush=True)
        answer = _read_line()
        try:
            return convert(answer)
        except ValueError as error:
            print(terminal.printable(str(error)))


def _read_line() -> str:
    # Not `input`, which would read an endless line until the memory ran out.
    line = sys.stdin.readline(MAX_ANSWER_LENGTH + 1)
    if not line:
        raise EOFError
    if len(line.rstrip("\n")) > MAX_ANSWER_LENGTH:
        raise InputError(f"the line is longer than {MAX_ANSWER_LENGTH // 1024} KiB", "<stdin>")
    if not sys.stdin.isatty():
        print()  # no terminal has echoed the end of the line
    return line.strip()


def number(answer: str, most: int) -> int:
    """The answer as a number from 1 to `most`."""
    if not (answer.isdecimal() and len(answer) < 20 and 1 <= int(answer) <= most):
        raise ValueError(f"type a whole number from 1 to {most}")
    return int(answer)
