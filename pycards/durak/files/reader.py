"""Finds the positions in a file, and the notation that they are written in."""

import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pycards import text
from pycards.durak.files import formats
from pycards.durak.files.grouping import groups, has_bar
from pycards.durak.files.notation import ENGLISH, LITHUANIAN, Notation, notation_for
from pycards.durak.kernel import Game
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, Rules, checked, deck_size
from pycards.errors import InputError
from pycards.text import Line


@dataclass(frozen=True, slots=True)
class Entry:
    """One position's place in a file, with the position or else what is wrong with it."""

    source: str
    line: int
    position: Position | None
    error: InputError | None


def parse(text: str, rules: Rules = DURNIUS, cards: str | None = None) -> Position:
    """One position, in either format. `cards` forces the notation, "en" or "lt"."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    try:
        positions = list(itertools.islice(read(io.StringIO(text), rules, cards), 2))
    except InputError as error:
        raise InputError(error.cause, line=error.line if "\n" in text.strip() else None) from None
    if len(positions) != 1:
        raise InputError("there is more than one position; use read" if positions else "there is no position")
    return positions[0]


def read(path_or_file: text.Source, rules: Rules = DURNIUS, cards: str | None = None) -> Iterator[Position]:
    """A file's positions, lazily. The first bad one raises `InputError`."""
    return _positions(read_entries(path_or_file, rules, cards))


def read_entries(path_or_file: text.Source, rules: Rules = DURNIUS, cards: str | None = None) -> Iterator[Entry]:
    """Like `read`, but gives each position's place, and goes on past bad ones. Only a file that is not text raises."""
    return _entries(path_or_file, _Parser(checked(rules), None if cards is None else notation_for(cards)))


def _positions(entries: Iterator[Entry]) -> Iterator[Position]:
    for entry in entries:
        if entry.error:
            raise entry.error
        if entry.position:
            yield entry.position


class _Parser:
    """Holds a whole file to one notation, since `KS` is a different card in each."""

    def __init__(self, rules: Rules, forced: Notation | None) -> None:
        self.rules = rules
        self.notation = forced
        self.forced = forced is not None

    def parse(self, lines: list[Line]) -> Game:
        expected = self.notation or (ENGLISH if has_bar(lines[0]) else LITHUANIAN)
        try:
            game = self._parse_in(expected, lines)
        except InputError as error:
            if self.forced:
                raise
            return self._parse_in_other(expected, lines, error)
        self.notation = expected
        return game

    def _parse_in_other(self, expected: Notation, lines: list[Line], error: InputError) -> Game:
        other = LITHUANIAN if expected is ENGLISH else ENGLISH
        try:
            game = self._parse_in(other, lines)
        except InputError as other_error:
            looks_other = not self.notation and _known_words(other, lines) > _known_words(expected, lines)
            raise (other_error if looks_other else error) from None
        if self.notation:
            raise InputError(
                f"this position is in {other.language} notation, but the file began in {expected.language};"
                f" if it is all {other.language}, pass --cards {other.code}"
            ) from None
        self.notation = other
        return game

    def _parse_in(self, notation: Notation, lines: list[Line]) -> Game:
        if not has_bar(lines[0]):
            return formats.parse_judge(lines, self.rules, notation)
        if len(lines) > 1:
            raise InputError("this line has a '|', but the file began in judge format")
        return formats.parse_line(lines[0].text, self.rules, notation)


def _entries(source: text.Source, parser: _Parser) -> Iterator[Entry]:
    name = text.name_of(source)
    for lines in groups(text.lines(source), deck_size(parser.rules)):
        number = lines[0].number
        try:
            entry = Entry(name, number, Position._of(parser.parse(lines), parser.rules), None)
        except InputError as error:
            entry = Entry(name, number, None, InputError(error.cause, name, error.line or number))
        yield entry


def _known_words(notation: Notation, lines: list[Line]) -> int:
    return sum(word in notation.numbers for line in lines for word in re.split(r"[\s|/]+", line.text))
