"""The threads of a batch. All are daemons, so that an iterator left open cannot keep Python from exiting."""

import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sized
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


class Call(Generic[T]):
    """As much of a `Future` as a batch needs. The real one imports `logging`, which would slow every start-up."""

    _value: T

    def __init__(self, work: Callable[[], T], ended: threading.Event) -> None:
        self._work = work
        self._ended = ended
        self._error: BaseException | None = None
        self._is_done = self._is_cancelled = False

    def run(self) -> None:
        if self._is_cancelled:
            return
        try:
            self._value = self._work()
        except BaseException as error:
            self._error = error
        self._is_done = True
        self._ended.set()

    def cancel(self) -> None:
        self._is_cancelled = True

    def done(self) -> bool:
        return self._is_done

    def result(self) -> T:
        """Only once it is done."""
        if self._error:
            raise self._error
        return self._value


class DaemonPool:
    """Stands in for `ThreadPoolExecutor`, whose threads Python waits for at exit, however long their search."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._threads: list[threading.Thread] = []
        self._calls: queue.SimpleQueue[Call[Any] | None] = queue.SimpleQueue()

    def submit(self, work: Callable[[], T], ended: threading.Event) -> Call[T]:
        if len(self._threads) < self._size:
            self._threads.append(_start(self._work, "pycards-solver"))
        call = Call(work, ended)
        self._calls.put(call)
        return call

    def close(self) -> None:
        for _ in self._threads:
            self._calls.put(None)
        for thread in self._threads:
            _join(thread, None)

    def _work(self) -> None:
        for call in iter(self._calls.get, None):
            call.run()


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
