"""The threads of a batch. All are daemons, so that an iterator left open cannot keep Python from exiting."""

import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sized
from concurrent.futures import Executor, Future
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Run = TypeVar("Run", bound=Sized)


class ReadAhead(Generic[Run]):
    """Draws runs of items from an iterator in a thread, so that waiting for slow input holds up no result.

    They arrive in `waiting`, each with the index of its first item. Reading pauses once it is `window` items ahead of
    those that have been released.
    """

    def __init__(self, runs: Iterator[Run], window: int, arrived: threading.Event) -> None:
        self.waiting: deque[tuple[int, Run]] = deque()
        self.count = 0
        self.ended = False
        self.error: BaseException | None = None
        self._window = self._allowed = window
        self._arrived = arrived
        self._has_room = threading.Event()
        self._closed = False
        self._thread = _start(lambda: self._read(runs), "pycards-reader")

    def release(self, count: int) -> None:
        """The first `count` items are no longer needed."""
        self._allowed = count + self._window
        self._has_room.set()

    def close(self) -> None:
        self._closed = True
        self._has_room.set()
        _join(self._thread, 0.1)  # if it is waiting for input, it ends when that comes

    def _read(self, runs: Iterator[Run]) -> None:
        _stdin = sys.stdin  # kept alive: Python aborts at exit if it closes stdin while a thread waits in its buffer
        try:
            for run in runs:
                self.waiting.append((self.count, run))
                self.count += len(run)
                if not self._arrived.is_set():
                    self._arrived.set()
                while self.count >= self._allowed and not self._closed:
                    self._has_room.wait()
                    self._has_room.clear()
                if self._closed:
                    break
        except BaseException as error:
            self.error = error
        self.ended = True
        self._arrived.set()


class DaemonPool(Executor):
    """Stands in for `ThreadPoolExecutor`, whose threads Python waits for at exit, however long their search."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads: list[threading.Thread] = []
        self._calls: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if len(self._threads) < self._size:
            self._threads.append(_start(self._work, "pycards-solver"))
        future: Future[T] = Future()
        self._calls.put((future, lambda: fn(*args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in self._threads:
            self._calls.put(None)
        for thread in self._threads if wait else ():
            _join(thread, None)

    def _work(self) -> None:
        for future, call in iter(self._calls.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except BaseException as error:
                    future.set_exception(error)


def _start(work: Callable[[], None], name: str) -> threading.Thread:
    thread = threading.Thread(target=work, name=name, daemon=True)
    try:
        thread.start()
    except RuntimeError as error:
        raise OSError("the system allows no more threads; use fewer jobs") from error
    return thread


def _join(thread: threading.Thread, timeout: float | None) -> None:
    # The garbage collector may close an abandoned batch from one of its own threads, or as Python exits, when
    # daemon threads can no longer end.
    if thread is not threading.current_thread() and not sys.is_finalizing():
        thread.join(timeout)
