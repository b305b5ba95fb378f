"""The progress bar of `match`, with the score so far, on stderr if that is a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from pycards import durak
from pycards.cli import terminal


@contextlib.contextmanager
def progress_bar(deals: int) -> Iterator[Callable[[durak.MatchResult], None]]:
    if not sys.stderr.isatty():
        yield lambda result: None
        return
    from rich.progress import BarColumn, TextColumn, TimeRemainingColumn

    with terminal.progress(BarColumn(bar_width=16), TextColumn("{task.description}"), TimeRemainingColumn()) as bar:
        task = bar.add_task(f"0 of {deals:,} deals", total=deals)

        def show(result: durak.MatchResult) -> None:
            done, (low, high) = result.games // 2, result.interval
            caption = f"{done:,} of {deals:,} deals, {result.score:.1%} ({low:.1%} to {high:.1%})"
            bar.update(task, completed=done, description=caption)

        yield show
