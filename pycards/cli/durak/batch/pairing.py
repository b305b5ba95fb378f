"""Pairs the records that an earlier run stored with the entries of the input.

They go one to one, except where the run stored an `error`. Its line may now be readable or skipped, and the first
release could take many lines for one bad deal. A position that is passed over is answered after the stored records, so
records that come late must be paired too.
"""

import itertools
from collections import Counter, deque
from collections.abc import Iterator

from pycards import durak
from pycards.cli.durak.batch.records import Record
from pycards.cli.durak.batch.unread import Unread
from pycards.cli.terminal import printable
from pycards.durak.io.blocks import Block

_MOST_LINES_IN_AN_ERROR = 100

Place = tuple[str, str]
"""A source and a line."""


class Pairing:
    def __init__(self, items: Iterator[Block | durak.Entry]) -> None:
        self._unread = Unread(items)
        self._ahead: deque[durak.Entry] = deque()
        self._passed_over: deque[durak.Entry] = deque()
        self._unpaired_errors: Counter[Place] = Counter()
        self._unpaired_lines: set[str] = set()
        self._reads_more = False
        """Whether a line that was an error is now a position, which may settle another notation for the rest."""
        self._leeway = 0
        """How far ahead a record's entry may be."""
        # Names and line numbers tell equal positions apart, but may change between runs.
        self._trusted = ["source", "line"]

    def pair(self, record: Record) -> bool:
        """False if the record cannot be of this input."""
        if record["outcome"] == "error":
            self._pair_error(record)
            return True
        while not self._pair_answer(record):
            if not self._trusted:
                return False
            del self._trusted[0]
        return True

    def next_entry(self) -> durak.Entry | None:
        return next(self._upcoming(), None)

    def unanswered(self) -> Iterator[Block | durak.Entry]:
        """The rest of the input, once every record has been paired."""
        for item in itertools.chain(self._passed_over, self._ahead, self._unread.rest()):
            if isinstance(item, durak.Entry) and item.error and self._unpaired_errors[_place(item)]:
                self._unpaired_errors[_place(item)] -= 1
            else:
                yield item

    def _pair_error(self, record: Record) -> None:
        self._leeway += _MOST_LINES_IN_AN_ERROR
        place = str(record["source"]), str(record["line"])
        entry = self.next_entry()
        if entry and entry.error and (_place(entry)[1] == place[1] or printable(entry.error.cause) == record["error"]):
            self._ahead.popleft()
        else:
            self._unpaired_errors[place] += 1
            self._unpaired_lines.add(place[1])

    def _pair_answer(self, record: Record) -> bool:
        late = self._passed_over[0] if self._passed_over else None
        if late and self._is_at(*_place(late), record) and str(late.position) == record["position"]:
            self._passed_over.popleft()
            return True
        clean = None if self._ahead else self._unread.peek()
        if clean and clean[2] == record["position"] and self._is_at(clean[0], clean[1], record):
            self._unread.skip()
            return True

        for count, entry in enumerate(itertools.islice(self._upcoming(), self._leeway + 1)):
            if self._is_at(*_place(entry), record):
                if entry.position and str(entry.position) == record["position"]:
                    self._pass_over(count)
                    self._ahead.popleft()
                    return True
                if self._reads_more and self._trusted and _may_be_read_otherwise(entry, record):
                    self._pass_over(count + 1)
                    return True
            if entry.position and not self._trusted:
                break
            if entry.position and str(entry.line) in self._unpaired_lines:
                self._reads_more = True
        return False

    def _is_at(self, source: str, line: str, record: Record) -> bool:
        is_in_source = "source" not in self._trusted or source == str(record["source"])
        return is_in_source and ("line" not in self._trusted or line == str(record["line"]))

    def _pass_over(self, count: int) -> None:
        for _ in range(count):
            entry = self._ahead.popleft()
            if entry.position:
                self._passed_over.append(entry)

    def _upcoming(self) -> Iterator[durak.Entry]:
        """Looks ahead, and uses nothing up."""
        yield from self._ahead
        while entry := self._unread.next_entry():
            self._ahead.append(entry)
            yield entry


def _place(entry: durak.Entry) -> Place:
    return printable(entry.source), str(entry.error.line if entry.error else entry.line)


def _may_be_read_otherwise(entry: durak.Entry, record: Record) -> bool:
    """In another notation the line is refused, or has other cards in the same numbers."""
    return entry.position is None or _shape(str(entry.position)) == _shape(str(record["position"]))


def _shape(position: str) -> list[int]:
    return [len(field.split()) for field in position.split("|")]
