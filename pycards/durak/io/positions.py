"""Finds the positions and views in a file."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pycards import text
from pycards.durak.io import sheets
from pycards.durak.io.blocks import Block, clean_deal_pattern, line_reader
from pycards.durak.io.grouping import Grouper
from pycards.durak.io.parser import Parser
from pycards.durak.io.style import Layout, Line, Style, cleaned_line
from pycards.durak.notation import ANY_CARD, has_card, looks_like_a_card
from pycards.durak.position import Position
from pycards.durak.rules import DURNIUS, Rules, checked, deck_size, switches
from pycards.durak.view import View, view_in
from pycards.errors import InputError
from pycards.text import lines as text_lines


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


_MOST_TITLE_LINES = 50

# These are compiled when first used, which a clean file never does.
_JSON_KEY = r'[\ufeff\s\[{]*"[^"|]*"\s*:'
_FENCE_RULE_OR_SEP = r"(```|~~~)[`~]*\s*\w*|(?=.*\|)(?=.*(--|:-|-:))[-|:\s]+|SEP=\s*\|?"


class LinePicker:
    """Drops titles, headers and decoration, and rewrites rows and records in line format."""

    def __init__(self, rules: Rules, style: Style) -> None:
        self._rules = rules
        self._style = style
        self._rows = sheets.Rows(rules)
        self._titles: list[Line] | None = []
        """None once past the top of the file."""

    def add(self, number: int, raw: str) -> list[Line]:
        if self._style.layout is Layout.JUDGE and raw in ANY_CARD:  # most lines of a judge file
            return [Line(number, raw)]
        lines = self._lines_of(number, raw)
        if self._titles is None or not lines:
            return lines
        if self._style.header or not _may_be_a_title(lines[0]):
            self._titles = None
            return lines
        self._titles += lines
        return self.finish() if len(self._titles) > _MOST_TITLE_LINES else []

    def finish(self) -> list[Line]:
        """What was held back. Text with no position below it is no title, and goes on to be refused."""
        titles, self._titles = self._titles, None
        return self._rows.unfinished() or titles or []

    def _lines_of(self, number: int, raw: str) -> list[Line]:
        style, rows, cleaned = self._style, self._rows, cleaned_line(raw)
        if ":" in raw and re.match(_JSON_KEY, raw):
            return [*rows.unfinished(), sheets.line_of_json(number, raw, self._rules)]
        header = sheets.header_in(raw, cleaned) if style.header or not style.layout else None
        if header and (not style.header or header.is_beyond_doubt):
            style.header = None if header.is_of_line_format else header
            return rows.unfinished()
        if style.header and (rows.is_in_a_cell or self._is_a_row(style.header, raw, cleaned)):
            return rows.add(style.header, number, raw)
        return [] if is_decoration(cleaned) else [Line(number, cleaned)]

    def _is_a_row(self, header: sheets.Header, raw: str, cleaned: str) -> bool:
        """The header may itself be a stray line, so it does not claim what is plainly in another format."""
        if raw.lstrip().startswith("#"):
            return header.is_no_comment(raw)
        if header.delimiter not in raw or (is_decoration(cleaned) and "#" not in raw):
            return False
        if self._style.layout is not Layout.LINES and all(map(looks_like_a_card, cleaned.split())):
            return not self._style.layout and header.has_all_parts and header.fits(raw)
        return not header.is_ignored_by(cleaned)


def is_decoration(cleaned: str) -> bool:
    """A blank line, a row of bare bars, a Markdown fence or table rule, or Excel's note of the delimiter."""
    if cleaned.startswith(("`", "~", "|", ":", "-", "SEP=")) and re.fullmatch(_FENCE_RULE_OR_SEP, cleaned):
        return not has_card(cleaned)
    return not cleaned.strip("| \t")


def _may_be_a_title(line: Line) -> bool:
    """With bars, it must begin with a word: `S | | |` has no card either, and `X | | |` is a position gone wrong."""
    if line.is_line_format and len(line.text.lstrip("| ").partition("|")[0].strip()) < 3:
        return False
    return not has_card(line.text)


def read_views(
    path_or_file: text.Source, rules: Rules | str = DURNIUS, cards: str | None = None
) -> Iterator[View | Position]:
    """Like `read`, but a line with `?` gives a `View`."""
    return _values(entries_in(_ViewReader(path_or_file, checked(rules), Style.of(cards)).items()))


def _values(entries: Iterator[Entry]) -> Iterator[View | Position]:
    for entry in entries:
        if entry.error:
            raise entry.error
        if isinstance(entry, _ViewEntry):
            yield entry.view
        elif entry.position:
            yield entry.position


@dataclass(frozen=True, slots=True)
class _ViewEntry(Entry):
    view: View


class _ViewReader(Reader):
    def _entry(self, lines: list[Line]) -> Entry:
        line = lines[0]
        if len(lines) > 1 or line.fault or not ("?" in line.text and line.is_line_format):
            return super()._entry(lines)
        try:
            return _ViewEntry(self._name, line.number, None, None, view_on(line, self._parser))
        except InputError as error:
            return Entry(self._name, line.number, None, InputError(error.cause, self._name, line.number))


def parse_view(text: str, rules: Rules | str = DURNIUS, cards: str | None = None) -> View:
    """One view: a position in line format, with `?` for each unseen card. `cards` forces the notation."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    parser = Parser("<input>", checked(rules), Style.of(cards))
    try:
        found = [Line(number, line) for number, raw in text_lines(io.StringIO(text)) if (line := cleaned_line(raw))]
        if not found:
            raise InputError("there is no view")
        if len(found) > 1:
            raise InputError("a view is one line, and this is a second", line=found[1].number)
    except InputError as error:
        raise InputError(error.cause, line=error.line) from None
    try:
        return view_on(found[0], parser)
    except InputError as error:
        raise InputError(error.cause, line=found[0].number if "\n" in text.strip() else None) from None


def view_on(line: Line, parser: Parser) -> View:
    return parser.parse_with([line], lambda notation, _, rules: view_in(line.text, rules, notation))
