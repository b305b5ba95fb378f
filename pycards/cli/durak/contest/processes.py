"""Worker processes, since threads would run a player written in Python on one core."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any


class _Pool(ProcessPoolExecutor):
    """Python 3.11's pool prints a traceback if a worker ends while a cancelled task waits. So none can be cancelled."""

    def submit(self, task: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future = super().submit(task, *arguments, **options)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextlib.contextmanager
def workers(count: int) -> Iterator[ProcessPoolExecutor]:
    """They leave Ctrl-C to this process, and end as soon as the block or this process does, even in mid-move."""
    context = multiprocessing.get_context("spawn")
    # Nothing is sent: the workers wait for the pipe to close.
    lifeline, held = context.Pipe(duplex=False)
    with _Pool(count, context, _prepare, (lifeline.poll,)) as pool, held:
        # They inherit the setting, which covers the time that they take to start.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(count):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pool


def _prepare(wait: Callable[[None], bool]) -> None:
    def end_with_parent() -> None:
        with contextlib.suppress(OSError):  # which is how Windows reports the closing
            wait(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
