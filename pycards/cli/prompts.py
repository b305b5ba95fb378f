"""Questions that are asked again until the answer is good."""

from collections.abc import Callable
from typing import TypeVar

from pycards.cli import terminal

T = TypeVar("T")


def ask(question: str, convert: Callable[[str], T]) -> T:
    """Ask until `convert` accepts the answer; it refuses one by raising a `ValueError` that says why.

    The end of input raises `EOFError`, which ends the program quietly.
    """
    while True:
        answer = input(f"{question} ").strip()
        try:
            return convert(answer)
        except ValueError as error:
            print(terminal.printable(str(error)))
