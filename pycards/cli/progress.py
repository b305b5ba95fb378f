"""Shows on a terminal that long work is alive: a line for one search, and a bar for many."""

import contextlib
import shutil
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta

from pycards import durak
from pycards.cli import terminal
from pycards.durak.solver import Monitor

_SECONDS_BEFORE_STATUS = 1
_SECONDS_BETWEEN_FRAMES = 0.1
_MOST_CHARACTERS_HELD = 2**18  # a terminal that has stopped reading holds up the run, as it would without the bar


def status_of(monitors: Sequence[Monitor]) -> str:
    """That of the first search, or nothing unless it has run for a while."""
    for monitor in monitors[:1]:
        if monitor.seconds >= _SECONDS_BEFORE_STATUS:
            ruled_out, solved, legal = monitor.move_counts
            time = str(timedelta(seconds=int(monitor.seconds))).removeprefix("0:")
            settled = f"{max(ruled_out, solved)} of {legal} moves settled"
            found = f"{monitor.strategy_size:,} moves in the strategy" if monitor.strategy_size else settled
            return f"{time}, {monitor.nodes / 1e6:,.1f}M nodes, {found}"
    return ""


class StatusLine:
    """A line on stderr that is there only during a long search, so that a person can type between searches.

    Unlike a `Bar`, it makes way for text that reaches the terminal through a pipe, as from `tee`.
    """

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
def status_shown(solver: durak.Solver) -> Iterator[None]:
    """For the solver's searches meanwhile. Nothing must be written until they end."""
    if not sys.stderr.isatty():
        yield
        return
    sys.stdout.flush()
    with contextlib.closing(StatusLine([solver.watch()])):
        yield


class Bar:
    """On stderr, and gone when it ends. A thread of its own draws it, so that it keeps moving behind hard work.

    `progress` gives how much is done, how much there is if that is known, and a caption.
    """

    def __init__(self, progress: Callable[[], tuple[int, int | None, str]], delay: float = 0) -> None:
        self._progress, self._delay = progress, delay
        self._above: deque[str] = deque()
        self._written = self._shown = 0  # in characters
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._draw, daemon=True)
        self._thread.start()

    def write_above(self, text: str) -> None:
        """Show text that is bound for the same terminal, without breaking up the bar."""
        self._above.append(text)
        self._written += len(text)
        while self._written - self._shown > _MOST_CHARACTERS_HELD and self._thread.is_alive():
            time.sleep(0.01)

    def close(self) -> None:
        self._ending.set()
        self._thread.join()
        terminal.write_stderr(self._take_text())

    def _take_text(self) -> str:
        text = "".join([self._above.popleft() for _ in range(len(self._above))])
        self._shown += len(text)
        return text

    def _draw(self) -> None:
        if not sys.stderr.isatty() or (self._delay and self._ending.wait(self._delay)):
            return
        from rich.progress import BarColumn, Progress

        with Progress(
            BarColumn(bar_width=16),
            "{task.description}",
            console=terminal.console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as bar:
            bar.console.show_cursor()  # or Ctrl-Z would leave the shell without one
            task = bar.add_task("", total=None)
            is_last = False
            while not is_last:
                is_last = self._ending.is_set()
                if text := self._take_text():
                    bar.console.out(text, end="")
                done, total, caption = self._progress()
                bar.update(task, completed=done, total=total, description=caption, refresh=True)
                self._ending.wait(_SECONDS_BETWEEN_FRAMES)


def time_left(done: int, total: int | None, start: float) -> str:
    """The end of a caption. `start` is from `time.monotonic`."""
    if not done or total is None:
        return ""
    return f", {timedelta(seconds=round((time.monotonic() - start) * (total - done) / done))} left"
