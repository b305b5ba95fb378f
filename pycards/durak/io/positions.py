"""Finds the positions and views in a file. Its head shows the format and the notation; each format has its reader."""

import functools
import io
import itertools
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar, cast

from pycards.durak.cards import ENGLISH, LITHUANIAN, RANKS, RUSSIAN, Notation, has_card, notation_for, split_cards
from pycards.durak.io import judge, sheets
from pycards.durak.kernel import Games, LineReader
from pycards.durak.position import Position, parse_line
from pycards.durak.rules import DURNIUS, Rules, checked, switches
from pycards.durak.view import VIEW_FIELDS, View, view_in
from pycards.errors import InputError
from pycards.text import MOST_TITLE_LINES, Line, Lines, Source, lines_of

__all__ = ["Block", "Entry", "parse", "parse_view", "read", "read_blocks", "read_entries", "read_views"]

Value = TypeVar("Value")

# The notations in the order of their claim to a position. Each format has its own default.
IN_LINES = (ENGLISH, LITHUANIAN, RUSSIAN)
IN_JUDGE_FORMAT = (LITHUANIAN, ENGLISH, RUSSIAN)


@dataclass(frozen=True, slots=True)
class Entry:
    """One position's place in a file, with the position or else what is wrong with it."""

    source: str
    line: int
    position: Position | None
    error: InputError | None


class Block(NamedTuple):
    """The fast path's entries: the valid positions on consecutive lines, from `line` on. There is at least one."""

    source: str
    line: int
    rules: Rules
    games: Games

    def part(self, start: int, stop: int) -> "Block":
        return Block(self.source, self.line + start, self.rules, self.games.part(start, stop))


def parse(text: str, rules: Rules | str = DURNIUS, cards: str | None = None) -> Position:
    """One position, in either format. `cards` forces the notation, "en", "lt" or "ru"."""
    try:
        positions = list(itertools.islice(read(as_file(text), rules, cards), 2))
    except InputError as error:
        raise InputError(error.cause, line=error.line if "\n" in text.strip() else None) from None
    if len(positions) != 1:
        raise InputError("there is more than one position; use read" if positions else "there is no position")
    return positions[0]


def parse_view(text: str, rules: Rules | str = DURNIUS, cards: str | None = None) -> View:
    """One view: a position in line format, with `?` for each unseen card. `cards` forces the notation."""
    parser, rules = Parser(cards), checked(rules)
    lines = [line for line in Lines(as_file(text)) if line.text or line.fault]
    if not lines:
        raise InputError("there is no view")
    if len(lines) > 1:
        raise InputError("a view is one line, and this is a second", line=lines[1].number)
    (line,) = lines
    try:
        if line.fault:
            raise InputError(line.fault)
        return parser.parse(line.text, functools.partial(view_in, line.text, rules))
    except InputError as error:
        raise InputError(error.cause, line=line.number if "\n" in text.strip() else None) from None


def as_file(text: str) -> io.StringIO:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    return io.StringIO(text)


def read(path_or_file: Source, rules: Rules | str = DURNIUS, cards: str | None = None) -> Iterator[Position]:
    """A file's positions, lazily. The first bad one raises `InputError`."""
    return map(_position_of, read_entries(path_or_file, rules, cards))


def read_views(
    path_or_file: Source, rules: Rules | str = DURNIUS, cards: str | None = None
) -> Iterator[View | Position]:
    """Like `read`, but a line with `?` gives a `View`."""
    items = _Reader(path_or_file, rules, cards, with_views=True).items()
    return itertools.chain.from_iterable(
        [item] if isinstance(item, View) else map(_position_of, entries_in([item])) for item in items
    )


def read_entries(path_or_file: Source, rules: Rules | str = DURNIUS, cards: str | None = None) -> Iterator[Entry]:
    """Like `read`, but gives each position's place, and goes on past bad ones. Only a file that is not text raises."""
    return entries_in(read_blocks(path_or_file, rules, cards))


def read_blocks(path_or_file: Source, rules: Rules | str, cards: str | None) -> Iterator[Block | Entry]:
    """Like `read_entries`, but what the fast path reads stays together in blocks."""
    return cast(Iterator[Block | Entry], _Reader(path_or_file, rules, cards, with_views=False).items())


def entries_in(items: Iterable[Block | Entry]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, Entry):
            yield item
        else:
            for line, game in enumerate(item.games, item.line):
                yield Entry(item.source, line, Position._of(game, item.rules), None)


def _position_of(entry: Entry) -> Position:
    if entry.position is None:
        raise cast(InputError, entry.error)
    return entry.position


class Parser:
    """Holds a file to one notation, since `KS` and `T♠` are each two different cards.

    The first valid position settles it, unless `cards` has. `remedy` tells the user how to force one.
    """

    def __init__(self, cards: str | None, remedy: str = "pass --cards {}") -> None:
        self.notation = None if cards is None else notation_for(cards)
        self._is_forced = cards is not None
        self._remedy = remedy
        self._possible = {self.notation} if self.notation else set(IN_LINES)
        """Those in which every position so far is valid."""

    @property
    def sure_notation(self) -> Notation | None:
        """Once no other is possible, a position can be read in this one without a second look."""
        return self.notation if len(self._possible) == 1 else None

    def parse(self, text: str, read: Callable[[Notation], Value], order: tuple[Notation, ...] = IN_LINES) -> Value:
        """What `read` makes of the text in the file's notation. An `InputError` settles nothing."""
        values, errors = _readings(read, [each for each in order if each in self._possible])
        if not values and self.notation:
            others = [each for each in order if not self._is_forced and each not in self._possible]
            found = next(iter(_readings(read, others)[0]), None)
            raise self._change_to(found, text) if found else errors[self.notation]
        if not values:
            words = split_cards(text.replace("|", " ").replace("/", " "))
            raise errors[max(errors, key=lambda notation: sum(word in notation.numbers for word in words))]

        # `DK` is the Lithuanian queen of clubs before it is the English king of diamonds with its suit first.
        if "DK" in text and LITHUANIAN in values:
            notation = LITHUANIAN
        else:
            notation = self.notation if self.notation in values else next(iter(values))
        if self.notation not in (None, notation):
            raise self._change_to(notation, text)
        if notation is ENGLISH and values.get(RUSSIAN, values[ENGLISH]) != values[ENGLISH]:
            raise InputError(
                "T is a ten in English but an ace in Russian, and these cards may be either;"
                f" {self._remedy.format('en')} for tens, or {self._remedy.format('ru')} for aces"
            )
        self.notation, self._possible = notation, set(values)
        return values[notation]

    def _change_to(self, found: Notation, text: str) -> InputError:
        assert self.notation
        # Such a letter may be a slip of the keyboard that nobody can see.
        letter = next((letter for letter in text if "А" <= letter <= "Я"), None)
        return InputError(
            f"this position is in {found.language} notation{f' ({letter} is a Cyrillic letter)' if letter else ''},"
            f" but the file began in {self.notation.language};"
            f" if it is all {found.language}, {self._remedy.format(found.code)}"
        )


def _readings(
    read: Callable[[Notation], Value], notations: list[Notation]
) -> tuple[dict[Notation, Value], dict[Notation, InputError]]:
    values, errors = {}, {}
    for notation in notations:
        try:
            values[notation] = read(notation)
        except InputError as error:
            errors[notation] = error
    return values, errors


_Item = Block | Entry | View


class _Reader:
    def __init__(self, source: Source, rules: Rules | str, cards: str | None, *, with_views: bool) -> None:
        self._lines = lines_of(source)
        self._rules = checked(rules)
        self._cards = cards
        self._parser = Parser(cards)
        self._with_views = with_views

    def items(self) -> Iterator[_Item]:
        body = yield from self._head()
        yield from body

    def _head(self) -> Generator[_Item, None, Iterator[_Item]]:
        """Reads until a line shows the format, and returns its reader. That gets the lines again, but for a title."""
        title: list[Line] = []
        held: list[Line] = []
        header, is_at_top = None, True
        body: Iterator[_Item] | None = None
        for line in self._lines:
            if header and header.heads(line):
                body = self._in_a_sheet(header)
            elif found := sheets.Header.on(line):
                header, title, is_at_top = found, [], True
                continue
            elif line.is_decoration(has_card):
                continue
            elif is_at_top and not held and _may_be_a_title(line) and len(title) < MOST_TITLE_LINES:
                title.append(line)
                continue
            elif self._is_a_position(line):
                body = self._in_lines()
            elif judge.shows_a_deal([*held, line]):
                body = self._in_judge_format()
            held.append(line)
            if body:
                self._lines.put_back(held)
                return body
            if _may_be_a_title(line) and len(title) == MOST_TITLE_LINES:  # so much text is no title
                held, title = title + held, []
            # A bad line need not wait for its answer unless it may begin a deal.
            while held and (len(held) > MOST_TITLE_LINES or not _may_begin_a_deal(held[0])):
                yield self._line(held.pop(0))
                title, is_at_top = [], False
        # Text with no position below it is no title either, and goes on to be refused.
        self._lines.put_back(held or title)
        return self._in_judge_format()

    def _is_a_position(self, line: Line) -> bool:
        """Whether the line is valid by itself. This settles nothing."""
        parser, self._parser = self._parser, Parser(self._cards)
        item, self._parser = self._line(line), parser
        return not (isinstance(item, Entry) and item.error)

    def _in_lines(self) -> Iterator[_Item]:
        """Line format and JSON Lines."""
        while True:
            notation = self._parser.sure_notation
            if notation and (run := self._lines.take(functools.partial(self._games_at, notation))):
                yield Block(self._lines.name, run[0], self._rules, run[1])
            elif (line := next(self._lines, None)) is None:
                return
            elif not line.is_decoration(has_card):
                yield self._line(line)

    def _in_a_sheet(self, header: sheets.Header) -> Iterator[_Item]:
        for number, fields in header.rows(self._lines):
            yield self._item(number, functools.partial(self._parse_row, fields))

    def _in_judge_format(self) -> Iterator[_Item]:
        grouper = judge.Grouper(self._rules)
        while True:
            notation = None if grouper.held else self._parser.sure_notation
            if notation and (deal := self._lines.take(functools.partial(self._deal_at, notation))):
                grouper.last_trump = [notation.names[game.stock()[-1]] for game in deal[1]]
                yield from entries_in([Block(self._lines.name, deal[0], self._rules, deal[1])])
            elif (line := next(self._lines, None)) is None:
                break
            elif not grouper.held and self._is_a_position(line):
                yield self._line(line)
            elif not line.is_decoration(has_card):
                yield from map(self._deal, grouper.add(line))
        yield from map(self._deal, grouper.finish())

    def _games_at(self, notation: Notation, text: bytes, start: int) -> tuple[Games, int]:
        return _line_reader(notation).read(text, start, switches(self._rules))

    def _deal_at(self, notation: Notation, text: bytes, start: int) -> tuple[Games, int]:
        """The kernel reads a tidy deal as one line."""
        deal = judge.tidy_deal(self._rules).match(text, start)
        games, _ = self._games_at(notation, b"|".join(deal.groups()).replace(b"\n", b" ") + b"\n" if deal else b"", 0)
        return games, deal.end() if deal and games else start

    def _deal(self, lines: list[Line]) -> _Item:
        if len(lines) == 1:
            return self._line(lines[0])
        text, read = " ".join(line.text for line in lines), functools.partial(judge.parse_deal, lines, self._rules)
        return self._item(lines[0].number, lambda: self._parser.parse(text, read, IN_JUDGE_FORMAT))

    def _line(self, line: Line) -> _Item:
        return self._item(line.number, functools.partial(self._parse_line, line))

    def _item(self, number: int, parse: Callable[[], Position | View]) -> _Item:
        name = self._lines.name
        try:
            value = parse()
        except InputError as error:
            return Entry(name, number, None, InputError(error.cause, name, error.line or number))
        return value if isinstance(value, View) else Entry(name, number, value, None)

    def _parse_line(self, line: Line) -> Position | View:
        if line.fault:
            raise InputError(line.fault)
        if sheets.is_json(line):
            return self._parse_row(sheets.fields_of_json(line))
        if "|" not in line.text:
            raise InputError(judge.why_no_position(line))
        return self._parser.parse(line.text, functools.partial(self._value, line.text))

    def _parse_row(self, fields: sheets.Fields | str) -> Position | View:
        if isinstance(fields, str):
            raise InputError(fields)
        row = sheets.row_of(fields, self._rules)

        def read(notation: Notation) -> Position | View:
            value = self._value(row.text, notation)
            if row.restated and self._value(row.restated, notation) != value:
                raise InputError("the row's other fields contradict its 'position'")
            return value

        return read(ENGLISH) if row.is_english else self._parser.parse(row.text, read)

    def _value(self, text: str, notation: Notation) -> Position | View:
        if self._with_views and ("?" in text or any(field.upper() in text for field in VIEW_FIELDS)):
            return view_in(text, self._rules, notation)
        return parse_line(text, self._rules, notation)


def _may_be_a_title(line: Line) -> bool:
    """With bars, it must begin with a word: `S | | |` has no card either, and `X | | |` is a position gone wrong."""
    if line.fault or sheets.is_json(line) or has_card(line.text):
        return False
    return "|" not in line.text or len(line.text.lstrip("| ").partition("|")[0].strip()) >= 3


def _may_begin_a_deal(line: Line) -> bool:
    return "|" not in line.text and has_card(line.text)


@functools.cache
def _line_reader(notation: Notation) -> LineReader:
    trumps = {word: card // RANKS for word, card in notation.numbers.items() if card < 4 * RANKS} | notation.suits
    cases = (str.upper, str.lower, str.capitalize)
    return LineReader(
        *({case(word): words[word] for word in words for case in cases} for words in (trumps, notation.numbers))
    )
