"""Safe output: users' text stays text, and colour appears only on a terminal."""

import contextlib
import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn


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


@contextlib.contextmanager
def progress(*columns: "str | ProgressColumn", auto_refresh: bool = True) -> Iterator["Progress"]:
    """A progress bar on stderr, which leaves no trace when it ends."""
    from rich.progress import Progress

    with Progress(
        *columns,
        console=console(stderr=True),
        auto_refresh=auto_refresh,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        bar.console.show_cursor()  # or Ctrl-Z would leave the shell without one
        yield bar


def printable(text: str) -> str:
    """The text with its control characters written out as escapes."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def report_error(error: Exception | str) -> None:
    """One line on stderr, after the results so far."""
    if isinstance(error, OSError) and error.strerror:
        error = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    with contextlib.suppress(OSError):  # the error may be that stdout cannot be written
        sys.stdout.flush()
    write_stderr(printable(str(error)) + "\n")


def show_warning(message: Warning | str, *_origin: object, **_named_origin: object) -> None:
    """In place of `warnings.showwarning`: one plain line, without the source code that it came from."""
    write_stderr(f"warning: {printable(str(message))}\n")


def write_stderr(text: str) -> None:
    """A run goes on even if nobody is left to read its messages."""
    with contextlib.suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


def end_prompt_line() -> None:
    """Ctrl-C and Ctrl-D leave the cursor in mid-line."""
    if sys.stderr.isatty():
        print(file=sys.stderr)
