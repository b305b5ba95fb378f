"""What every command does with its arguments: opens the files, and refuses what is wrong."""

import contextlib
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence

import click

from pycards import InputError

FILE = click.Path(allow_dash=True, readable=False)
"""The shell completes such a name. What is wrong with the file is said when it is opened."""
STDIN = "-"
_STDIN_NAME = "<stdin>"


@contextlib.contextmanager
def refused_as(kind: type[click.UsageError]) -> Iterator[None]:
    """The library checks a value, and click tells the user."""
    try:
        yield
    except ValueError as error:
        raise kind(str(error)) from None


def open_each(paths: Sequence[str]) -> Iterator[io.FileIO]:
    """Each named file in turn, open until the next is asked for; standard input for `-` or no name.

    They are unbuffered, because Python cannot exit while another thread waits inside a buffered stdin.
    """
    _refuse_own_output(paths)
    for path in paths or [STDIN]:
        with _open(path) as file:
            yield file


class _Argument(io.StringIO):
    name = "<argument>"


def file_or_line(argument: str) -> Iterable[io.FileIO | _Argument]:
    """Like `open_each`, but a position in line format may stand in place of the name."""
    return [_Argument(argument)] if "|" in argument and not os.path.lexists(argument) else open_each([argument])


def statuses(paths: Sequence[str]) -> list[os.stat_result]:
    """The status of each file, so that a mistyped name stops a long run before it starts."""
    try:
        return [_status(path) for path in paths or [STDIN]]
    except OSError as error:
        raise InputError(error.strerror or "cannot be opened", error.filename) from None


def refuse_as_input(output: str, paths: Sequence[str]) -> None:
    with contextlib.suppress(OSError):  # it need not exist yet
        status = _status(output)
        if stat.S_ISREG(status.st_mode) and any(os.path.samestat(status, each) for each in statuses(paths)):
            raise InputError("the output is also an input", output)


def _status(path: str) -> os.stat_result:
    return os.stat(sys.stdin.fileno() if path == STDIN else path)  # noqa: PTH116


def _refuse_own_output(paths: Sequence[str]) -> None:
    """A command that read back its own answers or messages would answer those too, until the disk was full."""
    outputs = []
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):  # a stream in memory has no file
            outputs.append(os.fstat(stream.fileno()))
    for path in paths or [STDIN]:
        with contextlib.suppress(OSError):  # a missing file is reported when its turn comes
            status = _status(path)
            if stat.S_ISREG(status.st_mode) and any(os.path.samestat(status, output) for output in outputs):
                raise InputError("the output is also an input", _STDIN_NAME if path == STDIN else path)


def _open(path: str) -> io.FileIO:
    if path == STDIN:
        file = io.FileIO(sys.stdin.fileno(), closefd=False)
        file.name = _STDIN_NAME
        return file
    try:
        return io.FileIO(path)
    except OSError as error:
        raise InputError(error.strerror or "cannot be opened", path) from None
