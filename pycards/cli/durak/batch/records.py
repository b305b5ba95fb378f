"""The output formats of `solve` that have a record for each position."""

import csv
import io
import json
import re
from typing import Any

from pycards import durak
from pycards.cli.terminal import printable
from pycards.durak.io.blocks import Block, line_writer
from pycards.durak.kernel import Answers

Record = dict[str, Any]

FIELDS = ("source", "line", "position", "rules", "outcome", "best_move", "nodes", "seconds", "error")
_GAP = "\0"  # no record has one, since control characters are escaped

# Where a spreadsheet would see a formula: at the start of a cell, which some locales also begin after a semicolon.
_FORMULA_START = re.compile(r"(^|;)(?=\s*[=+\-@])")


class RecordFormat:
    """A format that names each position, so that a run can be resumed from it."""

    header = ""
    opening = ""
    """What every file starts with."""
    encoded_gap = _GAP

    def __init__(self, rules: durak.Rules, all_moves: bool) -> None:
        self.rules = str(rules)
        self.fields = (*FIELDS, "moves") if all_moves else FIELDS

    def line(self, entry: durak.Entry, solution: durak.Solution) -> str:
        record: Record = dict.fromkeys(self.fields)
        record.update(source=printable(entry.source), line=entry.line, rules=self.rules)
        if entry.error:
            record.update(line=entry.error.line, outcome="error", error=printable(entry.error.cause))
            return self.encode(record)
        record.update(
            position=str(entry.position),
            outcome=solution.outcome.value,
            best_move=solution.best_move and solution.best_move.name,
            nodes=solution.nodes,
            seconds=round(solution.seconds, 6),
        )
        if "moves" in record:
            record["moves"] = {move.name: outcome.value for move, outcome in solution.moves}
        return self.encode(record)

    def lines(self, block: Block, answers: Answers) -> str:
        """What `line` gives for each position. The kernel fills in the gaps of a record that `encode` has laid out."""
        record: Record = dict.fromkeys(self.fields, _GAP)
        record.update(source=printable(block.source), rules=self.rules, error=None)
        frame = self.encode(record).split(self.encoded_gap)
        return line_writer().records(block.games, answers, block.line, frame, False, isinstance(self, JsonLinesFormat))

    def encode(self, record: Record) -> str:
        raise NotImplementedError

    def decode(self, line: str) -> Record:
        """Raises `ValueError` if the line is not a record with this run's fields."""
        raise NotImplementedError

    def may_be_torn(self, line: bytes) -> bool:
        """Whether a last line without its newline can be the start of one of this format's."""
        return True


class CsvFormat(RecordFormat):
    def __init__(self, rules: durak.Rules, all_moves: bool) -> None:
        super().__init__(rules, all_moves)
        self.header = self.opening = ",".join(self.fields) + "\n"

    def encode(self, record: Record) -> str:
        row = io.StringIO()
        csv.writer(row, lineterminator="\n").writerow(map(_cell, record.values()))
        return row.getvalue()

    def decode(self, line: str) -> Record:
        try:
            return dict(zip(self.fields, next(csv.reader([line], strict=True), ()), strict=True))
        except csv.Error as error:
            raise ValueError(error) from None


class JsonLinesFormat(RecordFormat):
    opening = '{"source": '
    encoded_gap = json.dumps(_GAP)

    def encode(self, record: Record) -> str:
        return json.dumps(record) + "\n"

    def decode(self, line: str) -> Record:
        record = json.loads(line) if line.startswith(self.opening) else None
        if not record or tuple(record) != self.fields:
            raise ValueError("other fields")
        return dict(record)

    def may_be_torn(self, line: bytes) -> bool:
        try:
            return tuple(json.loads(line)) == self.fields  # somebody's JSON file is whole, and has other fields
        except (ValueError, TypeError, RecursionError):
            return True


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return json.dumps(value)
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def format_named(name: str, rules: durak.Rules, all_moves: bool) -> RecordFormat:
    return CsvFormat(rules, all_moves) if name == "csv" else JsonLinesFormat(rules, all_moves)
