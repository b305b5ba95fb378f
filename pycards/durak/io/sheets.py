"""Spreadsheets and JSON Lines: rows with named fields, each of which stands for a position."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pycards.durak.cards import NOTATIONS, cleaned, has_card, looks_like_a_card
from pycards.durak.position import BOUT_FIELDS
from pycards.durak.rules import Rules
from pycards.durak.view import VIEW_FIELDS
from pycards.errors import InputError
from pycards.text import Line, Lines, quote

PARTS = ("trump", "first", "second", "stock")
FIELDS = ("position", *PARTS, *BOUT_FIELDS, "rules")
"""The fields that are read, with those of a view. Any others are the user's own."""

_RESULT_FIELDS = {"source", "line", "position", "rules", "outcome"}
_DELIMITERS = ",;\t|"
_MOST_LINES_IN_A_ROW = 100

Fields = list[tuple[str, str]]


class Row(NamedTuple):
    text: str
    """In line format."""
    restated: str | None = None
    """The same, with what the row's other fields say in place of the parts of its `position`. The two must agree."""
    is_english: bool = False
    """`solve`'s own results are, whatever its input was."""


def row_of(fields: Fields, rules: Rules) -> Row:
    names, record = [name for name, _ in fields], dict(fields)
    for name in FIELDS:
        if names.count(name) > 1:
            raise InputError(f"two fields are named '{name}'")
    named = " ".join(record.get("rules", "").lower().split())
    if named and named != str(rules):
        raise InputError(f"the record's rules are {quote(named, 80)}, but it is being read under '{rules}'")

    stated, extras = _stated(record), {}
    is_a_view = "?" in "".join(stated)
    given = {name: _cell(record, name) for name in (*PARTS, *BOUT_FIELDS, *VIEW_FIELDS * is_a_view) if name in record}
    if any("|" in value for value in given.values()):
        raise InputError("a '|' belongs only in a 'position' field")
    for name, value in given.items():
        if value and name not in PARTS:
            # pandas writes 2.0 in a column that has gaps, and some locales 2,0, which cleaning has split.
            extras[name.upper()] = re.sub(r"^([12])[. ]0+$", r"\1", value.removeprefix(name.upper()).strip())
    own = [field for field in stated[4:] if field]
    added = [f"{name} {value}" for name, value in extras.items()]
    repeats = {field.split()[0] for field in own} & extras.keys()
    text = "|".join([*stated[:4], *own, *(field for field in added if field.split()[0] not in repeats)])
    parts = [given.get(name) or part for name, part in zip(PARTS, stated, strict=False)]
    restated = "|".join([*parts, *(field for field in own if field.split()[0] not in repeats), *added])
    return Row(text, None if restated == text else restated, record.keys() >= _RESULT_FIELDS)


def _stated(record: Mapping[str, str]) -> list[str]:
    """The fields of the line that the row's `position` is, or else its four parts."""
    missing = [part for part in PARTS if part not in record]
    # Beside all four parts, a `position` may be only a number or a name.
    if "position" in record and (missing or "|" in record["position"] or has_card(record["position"].upper())):
        position = _cell(record, "position")
        if not position:
            raise InputError("the record has no position")
        if "|" not in position:
            raise InputError(f"the position {quote(position)} has no '|', so it is not in line format")
        return [field.strip() for field in position.split("|")]
    if missing:
        raise InputError(f"there is no '{missing[0]}' field; a record needs 'position', or all of {', '.join(PARTS)}")
    return [_cell(record, part) for part in PARTS]


def _cell(record: Mapping[str, str], name: str) -> str:
    # A spreadsheet's error, such as #N/A, must not pass for a comment and leave an empty hand.
    if re.match(r"\s*#\S", record[name]):
        raise InputError(f"the '{name}' field holds {quote(record[name].strip())}, not cards")
    return cleaned(record[name])


def _field_name(heading: str) -> str:
    """`First hand` and `first_hand` both name the field `first`. `Table #` is no `table`."""
    name = " ".join(cleaned(heading.replace("_", " ")).lower().split()).removesuffix(" hand")
    return f"{name} #" if heading.rstrip().endswith("#") and name not in PARTS else name


def is_json(line: Line) -> bool:
    return ":" in line.raw and re.match(r'[\s\[{]*"[^"|]*"\s*:', line.raw) is not None


def fields_of_json(line: Line) -> Fields:
    try:
        pairs = json.loads(line.raw, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        pairs = None
    if not isinstance(pairs, tuple):
        raise InputError("this is not a whole JSON object; JSON Lines has one on each line")
    return [(_field_name(key), "" if value is None else str(value)) for key, value in pairs]


class Header(NamedTuple):
    delimiter: str
    names: list[str]

    @staticmethod
    def on(line: Line) -> "Header | None":
        """A header names the position, or at least two of its parts, so that a missing column can be pointed out."""
        has_a_name = any(map(line.raw.lower().__contains__, ("position", *PARTS)))
        if not has_a_name or line.fault or has_card(line.text) or _opens_line_format(line.text) or is_json(line):
            return None
        for delimiter in _DELIMITERS:
            cells = _cells([line], delimiter) or [""]
            # A lone `#` heads a column of numbers, except before bars. Any other begins a comment.
            if cells[0].startswith("#") and (cells[0] != "#" or delimiter == "|"):
                continue
            names = list(map(_field_name, cells))
            if "position" in names or len(set(PARTS) & set(names)) >= 2:
                return Header(delimiter, names)
        return None

    @property
    def has_all_parts(self) -> bool:
        return set(PARTS) <= set(self.names)

    def heads(self, line: Line) -> bool:
        """Whether the line is a row. If it is plainly in another format, the header may be no more than a title."""
        if self.delimiter == "|":  # with the parts in order from the line's start, the rows are in line format
            is_in_order = all(PARTS.index(name) == place for place, name in enumerate(self.names) if name in PARTS)
            return not is_in_order and "|" in line.raw and not self._is_blank(line)
        if self._is_blank(line) or not any(self.names[1:]):
            return False
        if _opens_line_format(line.text):
            return self.names[0] == "position"
        is_a_hand = all(map(looks_like_a_card, line.text.split())) and "#" not in line.raw
        return self.delimiter in line.raw and (not is_a_hand or self._fits(line))

    def rows(self, lines: Lines) -> Iterator[tuple[int, Fields | str]]:
        """Each row's number, with its fields or else its fault. In joined files, a later header takes over."""
        header = self
        for line in lines:
            later = Header.on(line)
            # A row may have such words in its notes.
            if later and ("position" in later.names or later.has_all_parts) and not any(map(str.isdigit, later.names)):
                header = later
            elif not header._is_blank(line):
                yield line.number, header._row_from(line, lines)

    def _row_from(self, first: Line, lines: Lines) -> Fields | str:
        taken = [first]
        while (cells := _cells(taken, self.delimiter)) is None:  # a quoted cell goes on
            if line := next(lines, None):
                taken.append(line)
            if not line or len(taken) > _MOST_LINES_IN_A_ROW or self._is_a_whole_row(line):
                lines.put_back(taken[1:])
                return f"a quotation mark on line {first.number} is never closed"
        if fault := next((line.fault for line in taken if line.fault), None):
            return fault
        names = self.names
        if not self.has_all_parts and not "".join(cells[len(names) :]).strip():
            cells = cells[: len(names)]  # a whole position is in one cell, so empty ones after it are harmless
        # A cell too many may be half of a hand, and one too few may have moved the others.
        is_a_bare_position = len(cells) == 1 and names[0] == "position"
        if len(cells) > len(names) or (set(FIELDS) & set(names[len(cells) :]) and not is_a_bare_position):
            hint = f"; put a cell that holds {self.delimiter!r} in quotation marks" if len(cells) > len(names) else ""
            return f"the row has {len(cells)} cell{'s' * (len(cells) != 1)}, but the header has {len(names)}{hint}"
        return list(zip(names, cells, strict=False))

    def _is_blank(self, line: Line) -> bool:
        """`#1,...` and `#N/A,...` look like comments, but are rows."""
        if line.raw.lstrip().startswith("#"):
            is_numbered = self.names[0] not in FIELDS and not line.raw.lstrip()[1:2].isspace() and self._fits(line)
            return not (is_numbered or re.match(r"#(N/A|[A-Z/0]+[!?])", line.raw))
        opens_a_cell = line.raw.count('"') % 2
        return line.is_decoration(has_card) and "#" not in line.raw and not opens_a_cell

    def _fits(self, line: Line) -> bool:
        return len(_cells([line], self.delimiter) or ()) == len(self.names) and has_card(line.raw.upper())

    def _is_a_whole_row(self, line: Line) -> bool:
        """A quotation mark that was left open must not swallow one. The line that closes a cell has an odd one."""
        record = dict(zip(self.names, _cells([line], self.delimiter) or (), strict=False))
        position = record["trump"] + "|||" if self.has_all_parts and "trump" in record else record.get("position", "")
        return line.raw.count('"') % 2 == 0 and self._fits(line) and _opens_line_format(cleaned(position))


def _opens_line_format(text: str) -> bool:
    """Three bars, and before them a suit or a card."""
    trump = text.partition("|")[0].strip()
    return text.count("|") >= 3 and any(trump in each.suits or trump in each.numbers for each in NOTATIONS)


def _cells(lines: list[Line], delimiter: str) -> list[str] | None:
    """None while a quotation mark is open: only then does the reader go on to the second, empty line."""
    reader = csv.reader(["\n".join(line.raw for line in lines), ""], delimiter=delimiter, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    return cells if reader.line_num == 1 else None
