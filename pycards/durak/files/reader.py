"""Finds the positions in a file."""

import io
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pycards import text
from pycards.durak.files.blocks import Block, clean_deal_pattern, line_reader
from pycards.durak.files.grouping import Grouper
from pycards.durak.files.lines import LinePicker
from pycards.durak.files.parser import Parser
from pycards.durak.files.style import Line, Style
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, Rules, checked, deck_size, switches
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
    return entries_in(read_blocks(path_or_file, rules, cards))


def read_blocks(path_or_file: text.Source, rules: Rules | str, cards: str | None) -> Iterator[Block | Entry]:
    """Like `read_entries`, but clean lines stay together in blocks."""
    return Reader(path_or_file, checked(rules), Style.of(cards)).items()


def entries_in(items: Iterable[Block | Entry]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, Entry):
            yield item
        else:
            for line, position in enumerate(item.positions(), item.line):
                yield Entry(item.source, line, position, None)


def _positions(entries: Iterator[Entry]) -> Iterator[Position]:
    for entry in entries:
        if entry.error:
            raise entry.error
        if entry.position:
            yield entry.position


class Reader:
    """A line is picked, grouped with the others of its position, and parsed.

    In plain line format the kernel reads the clean lines, and most others need only parsing. It reads
    clean deals in judge format too.
    """

    def __init__(self, source: text.Source, rules: Rules, style: Style) -> None:
        self._source = source
        self._name = text.name_of(source)
        self._rules = rules
        self._style = style
        self._parser = Parser(self._name, rules, style)
        self._picker = LinePicker(rules, style)
        self._grouper = Grouper(style, deck_size(rules), self._parser.is_position)

    def items(self) -> Iterator[Block | Entry]:
        for number, lines in text.blocks(self._source):
            yield from self._items_in(lines.encode(errors="surrogatepass"), number)
        for line in self._picker.finish():
            yield from map(self._entry, self._grouper.add(line))
        yield from map(self._entry, self._grouper.finish())

    def _items_in(self, lines: bytes, number: int) -> Iterator[Block | Entry]:
        start = 0
        while start < len(lines):
            if notation := self._style.plain_notation:
                games, start = line_reader(notation).read(lines, start, switches(self._rules))
                if games:
                    yield Block(self._name, number, self._rules, games)
                    number += len(games)
                if start == len(lines):
                    break
            elif deal := self._clean_deal(lines, start):
                position, end = deal
                yield Entry(self._name, number, position, None)
                start, number = end, number + lines.count(b"\n", start, end)
                continue
            end = lines.index(b"\n", start)
            raw = lines[start:end].decode(errors="surrogatepass")
            if notation and (game := self._parser.parse_alone(raw, notation)):
                yield Entry(self._name, number, Position._of(game, self._rules), None)
            else:
                for line in self._picker.add(number, raw):
                    yield from map(self._entry, self._grouper.add(line))
            start, number = end + 1, number + 1

    def _clean_deal(self, lines: bytes, start: int) -> tuple[Position, int] | None:
        """The deal in judge format at `start`, and its end, if the kernel accepts it as one line."""
        notation = self._grouper.is_between_deals and self._style.judge_notation
        if notation and (deal := clean_deal_pattern(self._rules).match(lines, start)):
            line = b"|".join(deal.groups()).replace(b"\n", b" ") + b"\n"
            for game in line_reader(notation).read(line, 0, switches(self._rules))[0]:
                self._grouper.note_deal(deal[1].decode())
                return Position._of(game, self._rules), deal.end()
        return None

    def _entry(self, lines: list[Line]) -> Entry:
        number = lines[0].number
        try:
            return Entry(self._name, number, Position._of(self._parser.parse(lines), self._rules), None)
        except InputError as error:
            return Entry(self._name, number, None, InputError(error.cause, self._name, error.line or number))
