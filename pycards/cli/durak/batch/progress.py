"""The progress bar of `solve`, on stderr."""

import threading
import time
from collections import deque
from collections.abc import Callable
from datetime import timedelta

from pycards.cli import terminal
from pycards.cli.durak.batch.tally import Tally, rate_text
from pycards.cli.status import status_of
from pycards.durak.kernel import Monitor

_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BEFORE_FIRST = 0.3  # a short run never pays for importing rich
_MOST_CHARACTERS_HELD = 2**18  # a terminal that has stopped reading holds up the run, as it would without the bar


class ProgressBar:
    """Drawn by a thread of its own, so that it keeps moving behind a hard position."""

    def __init__(self, tally: Tally, total: Callable[[], int | None], monitors: list[Monitor]) -> None:
        self._tally = tally
        self._total = total
        self._monitors = monitors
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
        if self._ending.wait(_SECONDS_BEFORE_FIRST):
            return
        from rich.progress import BarColumn, TextColumn

        columns = BarColumn(bar_width=20), TextColumn("{task.description}")
        with terminal.progress(*columns, auto_refresh=False) as progress:
            task = progress.add_task("", total=None)
            while not self._ending.is_set():
                if text := self._take_text():
                    progress.console.out(text, end="")
                done, total = self._tally.answered, self._total()
                progress.update(task, completed=done, total=total, description=self._caption(done, total), refresh=True)
                self._ending.wait(_SECONDS_BETWEEN_FRAMES)

    def _caption(self, done: int, total: int | None) -> str:
        count = f"{done:,}" if total is None else f"{done:,} of {total:,}"
        if status := status_of(self._monitors):
            return f"{count}; {status}"
        rate = self._tally.rate()
        left = f", {timedelta(seconds=round((total - done) / rate))} left" if total is not None and rate else ""
        return f"{count}, {rate_text(rate)}{left}"
