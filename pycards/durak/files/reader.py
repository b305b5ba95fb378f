"""Finds the positions in a file."""

import io
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from pycards import text
from pycards.durak.files.grouping import Grouper
from pycards.durak.files.lines import LinePicker
from pycards.durak.files.notation import notation_for
from pycards.durak.files.parser import Parser
from pycards.durak.files.style import Line, Style
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, Rules, checked, deck_size
from pycards.errors import InputError


@dataclass(frozen=True, slots=True)
class Entry:
    """One position's place in a file, with the position or else what is wrong with it."""

    source: str
    line: int
    position: Position | None
    error: InputError | None


def parse(text: str, rules: Rules | str = DURNIUS, cards: str | None = None) -> Position:
    """One position, in either format. `cards` forces the notation, "en", "lt" or "ru"."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    try:
        positions = list(itertools.islice(read(io.StringIO(text), rules, cards), 2))
    except InputError as error:
        raise InputError(error.cause, line=error.line if "\n" in text.strip() else None) from None
    if len(positions) != 1:
        raise InputError("there is more than one position; use read" if positions else "there is no position")
    return positions[0]


def read(path_or_file: text.Source, rules: Rules | str = DURNIUS, cards: str | None = None) -> Iterator[Position]:
    """A file's positions, lazily. The first bad one raises `InputError`."""
    return _positions(read_entries(path_or_file, rules, cards))


def read_entries(path_or_file: text.Source, rules: Rules | str = DURNIUS, cards: str | None = None) -> Iterator[Entry]:
    """Like `read`, but gives each position's place, and goes on past bad ones. Only a file that is not text raises."""
    style = Style() if cards is None else Style(notation=notation_for(cards), is_notation_forced=True)
    return _Reader(path_or_file, checked(rules), style).entries()


def _positions(entries: Iterator[Entry]) -> Iterator[Position]:
    for entry in entries:
        if entry.error:
            raise entry.error
        if entry.position:
            yield entry.position


class _Reader:
    """A line is picked, grouped with the others of its position, and parsed. A clean line skips the first two steps."""

    def __init__(self, source: text.Source, rules: Rules, style: Style) -> None:
        self._source = source
        self._name = text.name_of(source)
        self._rules = rules
        self._style = style
        self._parser = Parser(self._name, rules, style)
        self._picker = LinePicker(rules, style)
        self._grouper = Grouper(style, deck_size(rules), self._parser.is_position)

    def entries(self) -> Iterator[Entry]:
        plain_notation = None
        for number, raw in text.lines(self._source):
            if plain_notation and (game := self._parser.parse_clean(raw, plain_notation)):
                yield Entry(self._name, number, Position._of(game, self._rules), None)
                continue
            for line in self._picker.add(number, raw):
                for group in self._grouper.add(line):
                    yield self._entry(group)
            plain_notation = self._style.plain_notation
        for line in self._picker.finish():
            yield from map(self._entry, self._grouper.add(line))
        yield from map(self._entry, self._grouper.finish())

    def _entry(self, lines: list[Line]) -> Entry:
        number = lines[0].number
        try:
            return Entry(self._name, number, Position._of(self._parser.parse(lines), self._rules), None)
        except InputError as error:
            return Entry(self._name, number, None, InputError(error.cause, self._name, error.line or number))
