"""What `solve` writes: an outcome for each entry, or a record in CSV or JSON Lines."""

import csv
import functools
import io
import json
import re
from dataclasses import dataclass
from typing import Any, Literal

from pycards.durak.cards import ENGLISH, MOVES
from pycards.durak.io.positions import Block, Entry
from pycards.durak.kernel import Answers, LineWriter
from pycards.durak.rules import OUTCOMES, Outcome, Rules
from pycards.durak.solver import solution_from
from pycards.text import printable

__all__ = ["Format", "FormatName"]

FormatName = Literal["plain", "csv", "jsonl"]
Record = dict[str, Any]

_FIELDS = ("source", "line", "position", "rules", "outcome", "best_move", "nodes", "seconds", "error")
# Each has a decimal point, since some readers settle a column's type by its first rows.
_SCORES = {Outcome.FIRST: 1.0, Outcome.SECOND: 0.0, Outcome.DRAW: 0.5}
_GAP = "\0"  # no record has one, since control characters are escaped
# Where a spreadsheet would see a formula: at the start of a cell, which some locales also begin after a semicolon.
_FORMULA_START = re.compile(r"(^|;)(?=\s*[=+\-@])")


@dataclass(frozen=True)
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
            return "error\n" if isinstance(item, Entry) and item.error else _writer().outcomes(answers)
        record: Record = dict.fromkeys(self.fields, _GAP if isinstance(item, Block) else None)
        record.update(source=printable(item.source), rules=str(self.rules), error=None)
        if isinstance(item, Block):  # the kernel fills in the gaps
            frame = self.encode(record).split(_GAP if self.name == "csv" else json.dumps(_GAP))
            return _writer().records(item.games, answers, item.line, frame, self.has_score, self.name == "jsonl")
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
    return _writer().positions(item.games).splitlines() if isinstance(item, Block) else [str(item.position or "")]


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
        "score": _SCORES.get(solution.outcome),
    }


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return json.dumps(value)
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


@functools.cache
def _writer() -> LineWriter:
    moves, outcomes = [move.name for move in MOVES], [outcome.value for outcome in OUTCOMES]
    return LineWriter(ENGLISH.suit_names, moves, outcomes, [str(score) for score in _SCORES.values()])
