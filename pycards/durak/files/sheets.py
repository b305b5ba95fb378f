"""Spreadsheets: a header row that names the columns, and the rows below it."""

import csv
import re
from typing import NamedTuple

from pycards.durak.files import records
from pycards.durak.files.notation import NOTATIONS
from pycards.durak.files.style import Line
from pycards.durak.files.words import has_card
from pycards.durak.rules import Rules

_DELIMITERS = ",;\t|"
_MOST_LINES_IN_A_ROW = 100


class Header(NamedTuple):
    delimiter: str
    names: list[str]

    @property
    def has_all_parts(self) -> bool:
        return not records.missing_parts(self.names)

    @property
    def is_of_line_format(self) -> bool:
        """Whether the rows below are plain lines already."""
        if self.delimiter == "|":
            is_in_order = bool(self.names[0]) and tuple(filter(None, self.names))[:4] == records.PARTS
            return is_in_order or not self.has_all_parts
        return self.names[0] == "position" and not any(self.names[1:])

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether it may replace another header, as in joined files. A row may have such words in its notes."""
        return ("position" in self.names or self.has_all_parts) and not any(map(str.isdigit, self.names))

    def is_ignored_by(self, cleaned: str) -> bool:
        """Whether a line is in line format, where a row could not be."""
        return self.delimiter != "|" and self.names[0] != "position" and _opens_line_format(cleaned)

    def is_no_comment(self, raw: str) -> bool:
        """Whether a line that begins with `#` is a row all the same, as `#1,...` and `#N/A,...` are."""
        if re.match(r"#(N/A|[A-Z/0]+[!?])", raw):
            return True
        return self.names[0] not in records.FIELDS and not raw.lstrip()[1:2].isspace() and self.fits(raw)

    def fits(self, raw: str) -> bool:
        return len(_cells(raw, self.delimiter) or ()) == len(self.names) and has_card(raw.upper())


class Rows:
    """Turns rows into line format. A quoted cell may go on for several lines, but never swallows a whole row."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._held: list[tuple[int, str]] = []

    @property
    def is_in_a_cell(self) -> bool:
        return bool(self._held)

    def add(self, header: Header, number: int, raw: str) -> list[Line]:
        gives_up = self._held and (header.fits(raw) or len(self._held) == _MOST_LINES_IN_A_ROW)
        lines = self.unfinished() if gives_up else []
        self._held.append((number, raw))
        cells = _cells("\n".join(raw for _, raw in self._held), header.delimiter)
        if cells is not None:
            first_number, self._held = self._held[0][0], []
            lines.append(self._line_of(header, first_number, cells))
        return lines

    def unfinished(self) -> list[Line]:
        held, self._held = self._held, []
        fault = "a quotation mark on line {} is never closed"
        return [Line(number, "", fault.format(held[0][0])) for number, raw in held if raw.strip()]

    def _line_of(self, header: Header, number: int, cells: list[str]) -> Line:
        names = header.names
        if not header.has_all_parts and not "".join(cells[len(names) :]).strip():
            cells = cells[: len(names)]  # a whole position is in one cell, so empty ones after it are harmless
        # A cell too many may be half of a hand, and one too few may have moved the others.
        if len(cells) > len(names) or any(name in records.FIELDS for name in names[len(cells) :]):
            hint = f"; put a cell that holds {header.delimiter!r} in quotation marks" if len(cells) > len(names) else ""
            return Line(number, "", f"the row has {len(cells)} cells, but the header has {len(names)}{hint}")
        return records.line_of(number, list(zip(names, cells, strict=False)), self._rules)


def header_in(raw: str, cleaned: str) -> Header | None:
    """A header names the position, or at least two of its parts, so that a missing column can be pointed out."""
    has_a_name = any(map(raw.lower().__contains__, ("position", *records.PARTS)))
    if not has_a_name or has_card(cleaned) or _opens_line_format(cleaned):
        return None
    for delimiter in _DELIMITERS:
        cells = _cells(raw, delimiter) or [""]
        # A lone `#` heads a column of numbers, except before bars. Any other begins a comment.
        if "#" in cells[0] and (cells[0] != "#" or delimiter == "|"):
            continue
        names = list(map(records.field_name, cells))
        if "position" in names or len(records.missing_parts(names)) <= 2:
            return Header(delimiter, names)
    return None


def _opens_line_format(cleaned: str) -> bool:
    """Three bars, and before them a suit or a card."""
    trump = cleaned.partition("|")[0].strip()
    return cleaned.count("|") >= 3 and any(trump in each.suits or trump in each.numbers for each in NOTATIONS)


def _cells(row: str, delimiter: str) -> list[str] | None:
    """None while a quotation mark is open: only then does the reader go on to the second, empty line."""
    reader = csv.reader([row.lstrip("\ufeff"), ""], delimiter=delimiter, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    return cells if reader.line_num == 1 else None
