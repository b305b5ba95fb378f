"""The terminal: safe output, where users' text stays text, and questions that are asked until the answer is good."""

import contextlib
import errno
import importlib
import io
import os
import re
import stat
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from pycards import InputError
from pycards.text import MAX_LINE_LENGTH, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

T = TypeVar("T")

_STYLE_CODE = re.compile(r"\x1b\[[0-9;]*m")


def prepare_streams() -> None:
    """Make the standard streams unable to fail on a character, or by being closed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.platform == "win32":
        make_stdout_portable()  # the code page that a redirected stream gets has no suit symbols


def make_stdout_portable() -> None:
    """Write UTF-8 and plain newlines whatever the system's habit, so that a redirected file is the same everywhere."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the error says only that the reader of stdout has left, as `head` does."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # That is what Windows calls it, but also much else.
        return error.filename is None and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def console(*, stderr: bool = False) -> "Console":
    """A console that draws text as it is given. Importing rich is slow, so it waits until something is drawn."""
    from rich.console import Console

    class QuietConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with status 1

    return QuietConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def report_error(error: Exception | str) -> None:
    """One line on stderr, after the results so far."""
    if isinstance(error, OSError) and error.strerror:
        error = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    with contextlib.suppress(OSError):  # the error may be that stdout cannot be written
        sys.stdout.flush()
    write_stderr(printable(str(error)) + "\n")


def write_stderr(text: str) -> None:
    """A run goes on even if nobody is left to read its messages."""
    with contextlib.suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


def end_prompt_line() -> None:
    """Ctrl-C and Ctrl-D leave the cursor in mid-line."""
    if sys.stderr.isatty():
        print(file=sys.stderr)


def ask(question: "str | Text", convert: Callable[[str], T], default: str = "") -> T:
    """Ask until `convert` accepts the answer; it refuses one by raising a `ValueError` that says why.

    An empty answer stands for the default, if there is one. A `Text` has its colours on a terminal. The end
    of input raises `EOFError`, which ends the program quietly.
    """
    ending = f" [{default}] " if default else " "
    while True:
        line = _edit_line(_coloured(question) + ending) if _can_edit() else _read_line(f"{question}{ending}")
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"the line is longer than {MAX_LINE_LENGTH // 1024} KiB", "<stdin>")
        try:
            return convert(line.strip() or default)
        except ValueError as error:
            say(printable(str(error)))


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


def file_name(answer: str) -> str:
    """The answer as a shell would take it. A file that is dragged into a terminal arrives in quotes."""
    return os.path.expanduser(answer.strip("'\""))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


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
    line = sys.stdin.readline(MAX_LINE_LENGTH + 1)
    if not line:
        raise EOFError
    if not sys.stdin.isatty():
        print()  # no terminal has echoed the end of the line
    return line.rstrip("\n")


def _coloured(question: "str | Text") -> str:
    if isinstance(question, str):
        return question
    drawer = console()
    with drawer.capture() as capture:
        drawer.print(question, end="", soft_wrap=True)
    return capture.get()
