"""Rewrites a record with named fields, from a spreadsheet or from JSON Lines, in line format."""

import re
from collections.abc import Collection, Mapping

from pycards import text
from pycards.durak.files.encoding import cleaned_line
from pycards.durak.files.notation import ENGLISH
from pycards.durak.files.style import Line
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
