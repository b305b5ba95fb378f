"""Shows on a terminal that a long search is alive."""

import contextlib
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta

from pycards.cli import terminal
from pycards.durak.solver import Monitor, Solver

_SECONDS_BEFORE_FIRST = 1
_SECONDS_BETWEEN_FRAMES = 0.2


def status_of(monitors: Sequence[Monitor]) -> str:
    """That of the first search, or nothing unless it has run for a while."""
    for monitor in monitors[:1]:
        if monitor.seconds >= _SECONDS_BEFORE_FIRST:
            ruled_out, solved, legal = monitor.move_counts
            time = str(timedelta(seconds=int(monitor.seconds))).removeprefix("0:")
            return f"{time}, {monitor.nodes / 1e6:,.1f}M nodes, {max(ruled_out, solved)} of {legal} moves settled"
    return ""


class StatusLine:
    """A line on stderr that is there only during a long search, so that a person can type between searches."""

    def __init__(self, monitors: Sequence[Monitor]) -> None:
        self._monitors = monitors
        self._shown = ""
        self._drawing = threading.Lock()
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._draw, daemon=True)
        self._thread.start()

    def above(self, write: Callable[[str], None]) -> Callable[[str], None]:
        """The function, made to keep clear of the line."""

        def write_above(text: str) -> None:
            with self._drawing:
                self._show("")
                write(text)

        return write_above

    def close(self) -> None:
        self._ending.set()
        self._thread.join()
        self._show("")

    def _draw(self) -> None:
        while not self._ending.wait(_SECONDS_BETWEEN_FRAMES):
            with self._drawing:
                status = status_of(self._monitors)
                self._show(status and f"Searching: {status}")

    def _show(self, line: str) -> None:
        line = line[: shutil.get_terminal_size().columns - 3]  # on one row, with room for the echo of Ctrl-C
        if self._shown:
            terminal.write_stderr(f"\r{' ' * (len(self._shown) + 2)}\r")
        terminal.write_stderr(line)
        self._shown = line


@contextlib.contextmanager
def status_shown(solver: Solver) -> Iterator[None]:
    """For the solver's searches meanwhile. Nothing must be written until they end."""
    if not sys.stderr.isatty():
        yield
        return
    sys.stdout.flush()
    with contextlib.closing(StatusLine([solver.watch()])):
        yield
