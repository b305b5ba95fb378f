"""Spreadsheets and JSON Lines: records with named fields, each of which stands for a position."""

import csv
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from pycards import text
from pycards.durak.io.style import Line, cleaned_line
from pycards.durak.notation import ENGLISH, NOTATIONS, has_card
from pycards.durak.rules import Rules
from pycards.errors import InputError

PARTS = ("trump", "first", "second", "stock")
_BOUT_PARTS = ("attacker", "table")
FIELDS = ("position", *PARTS, *_BOUT_PARTS, "rules")
"""The fields that are read. Any others are the user's own."""

_OWN_FIELDS = {"source", "line", "position", "rules", "outcome"}


def field_name(heading: str) -> str:
    """`First hand` and `first_hand` both name the field `first`."""
    words = text.clean(heading.replace("_", " ")).lower()
    return " ".join(words.split()).removesuffix(" hand")


def missing_parts(names: Collection[str]) -> list[str]:
    return [part for part in PARTS if part not in names]


def line_of(number: int, fields: list[tuple[str, str]], rules: Rules) -> Line:
    record = dict(fields)
    try:
        _check_names([name for name, _ in fields])
        _check_rules(record.get("rules", ""), rules)
        return Line(number, _position(record), notation=ENGLISH if record.keys() >= _OWN_FIELDS else None)
    except InputError as error:
        return Line(number, "", error.cause)


def line_of_json(number: int, raw: str, rules: Rules) -> Line:
    import json

    try:
        pairs = json.loads(raw, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        pairs = None
    if not isinstance(pairs, tuple):
        return Line(number, "", "this is not a whole JSON object; JSON Lines has one on each line")
    return line_of(number, [(field_name(key), "" if value is None else str(value)) for key, value in pairs], rules)


def _check_names(names: list[str]) -> None:
    for name in FIELDS:
        if names.count(name) > 1:
            raise InputError(f"two fields are named '{name}'")


def _check_rules(named: str, rules: Rules) -> None:
    named = " ".join(named.lower().split())
    if named and named != str(rules):
        raise InputError(f"the record's rules are {text.quote(named, 80)}, but it is being read under '{rules}'")


def _position(record: Mapping[str, str]) -> str:
    missing = missing_parts(record)
    # Beside all four parts, a `position` may be only a number or a name.
    if "position" in record and (missing or "|" in record["position"]):
        position = _cell(record, "position")
        if not position:
            raise InputError("the record has no position")
        if "|" not in position:
            raise InputError(f"the position {text.quote(position)} has no '|', so it is not in line format")
        return position
    if missing:
        raise InputError(f"there is no '{missing[0]}' field; a record needs 'position', or all of {', '.join(PARTS)}")

    fields = [_cell(record, part) for part in PARTS]
    for part in _BOUT_PARTS:
        if part in record and (value := _cell(record, part)):
            fields.append(f"{part.upper()} {value.removeprefix(part.upper())}")
    if any("|" in field for field in fields):
        raise InputError("a '|' belongs only in a 'position' field")
    return " | ".join(fields)


def _cell(record: Mapping[str, str], name: str) -> str:
    # A spreadsheet's error, such as #N/A, must not pass for a comment and leave an empty hand.
    if re.match(r"\s*#\S", record[name]):
        raise InputError(f"the '{name}' field holds {text.quote(record[name].strip())}, not cards")
    return " ".join(map(cleaned_line, record[name].splitlines())).strip()


_DELIMITERS = ",;\t|"
_MOST_LINES_IN_A_ROW = 100


class Header(NamedTuple):
    delimiter: str
    names: list[str]

    @property
    def has_all_parts(self) -> bool:
        return not missing_parts(self.names)

    @property
    def is_of_line_format(self) -> bool:
        """Whether the rows below are plain lines already."""
        if self.delimiter == "|":
            is_in_order = bool(self.names[0]) and tuple(filter(None, self.names))[:4] == PARTS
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
        return self.names[0] not in FIELDS and not raw.lstrip()[1:2].isspace() and self.fits(raw)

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
        if len(cells) > len(names) or any(name in FIELDS for name in names[len(cells) :]):
            hint = f"; put a cell that holds {header.delimiter!r} in quotation marks" if len(cells) > len(names) else ""
            return Line(number, "", f"the row has {len(cells)} cells, but the header has {len(names)}{hint}")
        return line_of(number, list(zip(names, cells, strict=False)), self._rules)


def header_in(raw: str, cleaned: str) -> Header | None:
    """A header names the position, or at least two of its parts, so that a missing column can be pointed out."""
    has_a_name = any(map(raw.lower().__contains__, ("position", *PARTS)))
    if not has_a_name or has_card(cleaned) or _opens_line_format(cleaned):
        return None
    for delimiter in _DELIMITERS:
        cells = _cells(raw, delimiter) or [""]
        # A lone `#` heads a column of numbers, except before bars. Any other begins a comment.
        if "#" in cells[0] and (cells[0] != "#" or delimiter == "|"):
            continue
        names = list(map(field_name, cells))
        if "position" in names or len(missing_parts(names)) <= 2:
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
