"""What `solve` writes: an outcome or a record for each entry, and a file of them from which a run can go on."""

import contextlib
import csv
import dataclasses
import io
import itertools
import json
import os
import re
import stat
from collections.abc import Callable, Iterator
from typing import Any, Literal

from pycards.durak.io.positions import Block, Entry
from pycards.durak.kernel import Answers
from pycards.durak.position import line_writer
from pycards.durak.rules import OUTCOMES, SCORES, Rules
from pycards.durak.solver import solution_from
from pycards.errors import InputError
from pycards.text import MAX_LINE_LENGTH, printable

__all__ = ["Format", "FormatName", "ResultFile"]

FormatName = Literal["plain", "csv", "jsonl"]
Record = dict[str, Any]

_FIELDS = ("source", "line", "position", "rules", "outcome", "best_move", "nodes", "seconds", "error")
_GAP = "\0"  # no record has one, since control characters are escaped
# Where a spreadsheet would see a formula: at the start of a cell, which some locales also begin after a semicolon.
_FORMULA_START = re.compile(r"(^|;)(?=\s*[=+\-@])")
_OTHER_FORMAT = "this is not a record of a run with the same --format and --all-moves"


@dataclasses.dataclass(frozen=True)
class Format:
    name: FormatName
    rules: Rules
    all_moves: bool = False
    has_score: bool = True
    """Files that were begun before 0.3 go on without it."""

    @property
    def fields(self) -> tuple[str, ...]:
        return (*_FIELDS, *["moves"] * self.all_moves, *["score"] * self.has_score)

    @property
    def header(self) -> str:
        return ",".join(self.fields) + "\n" if self.name == "csv" else ""

    def text(self, item: Block | Entry, answers: Answers) -> str:
        """A line for each of the item's entries."""
        if self.name == "plain":
            return "error\n" if isinstance(item, Entry) and item.error else line_writer().outcomes(answers)
        record: Record = dict.fromkeys(self.fields, _GAP if isinstance(item, Block) else None)
        record.update(source=printable(item.source), rules=str(self.rules), error=None)
        if isinstance(item, Block):  # the kernel fills in the gaps
            frame = self.encode(record).split(_GAP if self.name == "csv" else json.dumps(_GAP))
            return line_writer().records(item.games, answers, item.line, frame, self.has_score, self.name == "jsonl")
        values = _values(item, answers)
        return self.encode({name: values.get(name, value) for name, value in record.items()})

    def encode(self, record: Record) -> str:
        if self.name == "jsonl":
            return json.dumps(record) + "\n"
        row = io.StringIO()
        csv.writer(row, lineterminator="\n").writerow(map(_cell, record.values()))
        return row.getvalue()

    def decode(self, line: bytes) -> Record | None:
        """None if the line does not have just this format's fields."""
        try:
            if self.name == "csv":
                return dict(zip(self.fields, next(csv.reader([line.decode()], strict=True), ()), strict=True))
            record = json.loads(line)
        except (ValueError, csv.Error, RecursionError):
            return None
        return record if isinstance(record, dict) and tuple(record) == self.fields else None


def position_texts(item: Block | Entry) -> list[str]:
    """As the item's records have them. That of an error is empty."""
    return line_writer().positions(item.games).splitlines() if isinstance(item, Block) else [str(item.position or "")]


def _values(entry: Entry, answers: Answers) -> Record:
    if entry.position is None:
        assert entry.error
        return {"line": entry.error.line, "outcome": "error", "error": printable(entry.error.cause)}
    solution = solution_from(entry.position, *answers)
    return {
        "line": entry.line,
        "position": str(entry.position),
        "outcome": solution.outcome.value,
        "best_move": solution.best_move and solution.best_move.name,
        "nodes": solution.nodes,
        "seconds": round(solution.seconds, 6),
        "moves": {move.name: outcome.value for move, outcome in solution.moves},
        "score": SCORES.get(solution.outcome),
    }


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return json.dumps(value)
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


class ResultFile:
    """Never overwritten, and only appended to in whole lines, so that a crash can tear nothing but the last line."""

    def __init__(self, path: str, format: Format, *, resume: bool) -> None:
        self.path, self.format = path, format
        try:
            self._file = io.FileIO(path, "a+" if resume else "a")  # on Windows, only the lock's own handle may read
        except OSError as error:
            raise InputError(error.strerror or "cannot be opened", path) from None
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            if stat.S_ISREG(os.fstat(self._file.fileno()).st_mode):
                self._lock()
                if not (resume or self.is_empty):
                    raise InputError("the file exists; remove it, or --resume it if it is a csv or jsonl run", path)
            elif resume:
                raise InputError("only an ordinary file can be resumed", path)
            on_failure.pop_all()

    @property
    def is_empty(self) -> bool:
        return os.fstat(self._file.fileno()).st_size == 0

    def write(self, text: str) -> None:
        data = text.encode()
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.path) from None

    def close(self) -> None:
        self._file.close()

    def unanswered(
        self, items: Iterator[Block | Entry], on_stored: Callable[[str, InputError | None], object]
    ) -> Iterator[Block | Entry]:
        """The items that are left, once the stored records have been found to be those of the first ones, in order.

        `on_stored` is told each one's outcome, and its entry's error. `format` takes on the fields that the file has.
        """
        records = self._records()
        for item in items:
            texts, done = position_texts(item), 0
            error = item.error if isinstance(item, Entry) else None
            for text, (number, record) in zip(texts, records, strict=False):
                if not _is_of(record, text, error):
                    raise self._mismatch(record, f"{item.source}:{item.line + done}", number)
                on_stored(record["outcome"], error)
                done += 1
            if done < len(texts):
                return itertools.chain([item.part(done, len(texts)) if isinstance(item, Block) else item], items)
        for number, _ in records:
            raise self._refusal("it has more records than the input has positions", number)
        return items

    def _records(self) -> Iterator[tuple[int, Record]]:
        """Only after the last has been accepted is a torn line cut off."""
        intact = 0
        with open(self._file.fileno(), "rb", closefd=False) as stored:
            stored.seek(0)
            for number, line in enumerate(iter(lambda: stored.readline(MAX_LINE_LENGTH), b""), 1):
                if not line.endswith(b"\n"):
                    # After a power cut, a file can end in zeros.
                    goes_on = any(rest.strip(b"\0") for rest in iter(lambda: stored.read(MAX_LINE_LENGTH), b""))
                    if goes_on or not (intact or self._may_begin_a_file(line.rstrip(b"\0"))):
                        raise self._refusal(_OTHER_FORMAT, number)
                    break
                if number == 1 and not self.format.decode(line):
                    self.format = dataclasses.replace(self.format, has_score=False)
                if number > 1 or line != self.format.header.encode():
                    yield number, self._record_on(line, number)
                intact += len(line)
        self._file.truncate(intact)

    def _may_begin_a_file(self, torn: bytes) -> bool:
        """Somebody's own file, which lacks a final newline, must not be cut off."""
        if self.format.header:
            return self.format.header.encode().startswith(torn)
        keys = [f'"{name}": '.encode() for name in self.format.fields]
        is_whole = torn.endswith(b"}") and not all(key in torn for key in keys[:-1])
        return (b"{" + keys[0]).startswith(torn[: len(keys[0]) + 1]) and not is_whole

    def _record_on(self, line: bytes, number: int) -> Record:
        record = self.format.decode(line)
        if not record or record["outcome"] not in (*OUTCOMES, "error") or (number == 1 and self.format.header):
            raise self._refusal(_OTHER_FORMAT, number)
        if record["rules"] != str(self.format.rules):
            raise self._refusal(f"it was solved under the rules '{record['rules']}', not '{self.format.rules}'", number)
        return record

    def _mismatch(self, record: Record, place: str, number: int) -> InputError:
        if record["outcome"] == "error":
            remedy = "delete the records from this one on, and they will be solved again"
            return self._refusal(f"this error is not that of {place}; if the input was mended, {remedy}", number)
        return self._refusal(f"it was made from other input: this is not {place}", number)

    def _refusal(self, cause: str, line: int) -> InputError:
        return InputError(f"cannot resume: {cause}", self.path, line)

    def _lock(self) -> None:
        import portalocker  # it takes longer to import than a deal does to solve

        try:
            portalocker.lock(self._file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            raise InputError("another run is writing to this file", self.path) from None
        except portalocker.LockException as error:
            cause = f"it cannot be locked against a second run ({error.__cause__ or error}); write to another disk"
            raise InputError(cause, self.path) from None


def _is_of(record: Record, position: str, error: InputError | None) -> bool:
    """Lines may move between runs, and the wording of an error may change between releases."""
    if error is None:
        return bool(record["outcome"] != "error" and record["position"] == position)
    is_the_same = str(record["line"]) == str(error.line) or record["error"] == printable(error.cause)
    return record["outcome"] == "error" and is_the_same
