"""The FILE arguments that the commands share."""

import io
import os
import sys
from collections.abc import Iterator, Sequence

from pycards import InputError

STDIN = "-"


def open_each(paths: Sequence[str]) -> Iterator[io.FileIO]:
    """Each named file in turn, open until the next is asked for; standard input for `-` or no name.

    They are unbuffered, because Python cannot exit while another thread waits inside a buffered stdin.
    """
    for path in paths or [STDIN]:
        with _open(path) as file:
            yield file


def statuses(paths: Sequence[str]) -> list[os.stat_result]:
    """The status of each file, so that a mistyped name stops a long run before it starts."""
    try:
        return [os.stat(sys.stdin.fileno() if path == STDIN else path) for path in paths or [STDIN]]  # noqa: PTH116
    except OSError as error:
        raise InputError(error.strerror or "cannot be opened", error.filename) from None


def _open(path: str) -> io.FileIO:
    if path == STDIN:
        file = io.FileIO(sys.stdin.fileno(), closefd=False)
        file.name = "<stdin>"
        return file
    try:
        return io.FileIO(path)
    except OSError as error:
        raise InputError(error.strerror or "cannot be opened", path) from None
