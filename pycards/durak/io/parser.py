"""Parses a position's lines in the file's notation, which the first valid position settles."""

import warnings
from collections.abc import Callable, Sequence
from typing import TypeVar

from pycards import text
from pycards.durak import formats
from pycards.durak.formats import LINE_SHAPE
from pycards.durak.io.style import Layout, Line, Style
from pycards.durak.kernel import Game, Refusal
from pycards.durak.notation import (
    ENGLISH,
    LITHUANIAN,
    NOTATIONS,
    RUSSIAN,
    Notation,
    parse_cards,
    parse_trump,
    split_cards,
)
from pycards.durak.rules import HAND_SIZE, Rules, deck_of, full_stock, switches
from pycards.errors import InputError

# With its suit first this is the English king of diamonds, but the Lithuanian queen of clubs has the first claim to it.
_QUEEN_OR_KING = "DK"

_Value = TypeVar("_Value")
_Read = Callable[[Notation, list[Line], Rules], _Value]


class Parser:
    """Holds a whole file to one notation, since `KS` and `T♠` are each two different cards."""

    def __init__(self, source: str, rules: Rules, style: Style) -> None:
        self._source = source
        self._rules = rules
        self._style = style
        self._has_warned = False

    def parse(self, lines: list[Line]) -> Game:
        """Raises `InputError`, or else settles the file's style."""
        return self.parse_with(lines, _parse_in)

    def parse_with(self, lines: list[Line], read: _Read[_Value]) -> _Value:
        """The same for lines that stand for something other than a position."""
        first, style = lines[0], self._style
        notation, value = self._read(lines, read)
        if not (style.layout or first.is_line_format):
            style.notation = notation  # a whole deal outweighs a stray line before it
        if style.notation not in (None, notation) and not first.notation:
            raise InputError(self._change_of_notation(notation, first))
        if not (style.layout or first.may_be_stray):
            style.layout = Layout.LINES if first.is_line_format else Layout.JUDGE
        style.notation = style.notation or notation
        if notation is ENGLISH and not first.text.isascii():
            self._warn_of_aces(first)
        return value

    def parse_alone(self, raw: str, notation: Notation) -> Game | None:
        """A shortcut for a file in plain line format. None if the line may need more thought."""
        line = text.clean(raw)
        if notation is ENGLISH and (_QUEEN_OR_KING in line or ("10" in line and "T" in line and not line.isascii())):
            return None
        try:
            return formats.parse_line(line, self._rules, notation)
        except InputError:
            return None

    def is_position(self, line: Line) -> bool:
        """Whether the line is valid by itself. This settles nothing."""
        try:
            self._read([line], _parse_in)
        except InputError:
            return False
        return True

    def _read(self, lines: list[Line], read: _Read[_Value]) -> tuple[Notation, _Value]:
        errors = {}
        for notation in self._candidates(lines[0]):
            try:
                return notation, read(notation, lines, self._rules)
            except InputError as error:
                errors[notation] = error
        if self._style.notation in errors:
            raise errors[self._style.notation]
        raise errors[_likeliest(lines, [each for each in _defaults(lines[0]) if each in errors])]

    def _candidates(self, first: Line) -> tuple[Notation, ...]:
        """The notations to try, in order."""
        settled = self._style.notation
        if first.notation:
            return (first.notation,)
        if settled and self._style.is_notation_forced:
            return (settled,)
        if settled is RUSSIAN:
            return RUSSIAN, ENGLISH, LITHUANIAN
        if settled is LITHUANIAN or _QUEEN_OR_KING in first.text:
            return LITHUANIAN, ENGLISH, RUSSIAN
        return (ENGLISH, LITHUANIAN, RUSSIAN) if settled else _defaults(first)

    def _change_of_notation(self, found: Notation, line: Line) -> str:
        assert self._style.notation
        # Such a letter may be a slip of the keyboard that nobody can see.
        letter = next((letter for letter in line.text if "А" <= letter <= "Я"), None)
        return (
            f"this position is in {found.language} notation{f' ({letter} is a Cyrillic letter)' if letter else ''},"
            f" but the file began in {self._style.notation.language};"
            f" if it is all {found.language}, pass --cards {found.code}"
        )

    def _warn_of_aces(self, line: Line) -> None:
        """Nobody spells the ten in two ways, so a `T♠` beside a `10♥` is probably a Russian ace."""
        if self._has_warned or self._style.is_notation_forced or "10" not in line.text:
            return
        if any(map(_may_be_an_ace, _words([line]))):
            self._has_warned = True
            warnings.warn(
                f"{self._source}:{line.number}: the position has both 10 and T, and T is read as a ten;"
                " if it is the Russian ace, pass --cards ru",
                stacklevel=1,
            )


def needs_no_thought(card: str, notation: Notation) -> bool:
    """Whether a card is read the same, and without a warning, whatever else is on its line."""
    return notation is not ENGLISH or not (card == _QUEEN_OR_KING or _may_be_an_ace(card))


def _may_be_an_ace(word: str) -> bool:
    return "T" in word and word in RUSSIAN.numbers


def _parse_in(notation: Notation, lines: list[Line], rules: Rules) -> Game:
    first = lines[0]
    if len(lines) > 1 or not first.is_line_format:
        for line in lines:
            if "|" in line.text or line.fault:
                raise InputError("this line is in line format, but stands in a deal in judge format", line=line.number)
        return parse_judge(lines, rules, notation)
    if first.fault:
        raise InputError(first.fault)
    return formats.parse_line(first.text, rules, notation)


def _defaults(first: Line) -> tuple[Notation, ...]:
    """Each format has its own. Russian comes last in both, so that `T♠` alone is a ten."""
    return (ENGLISH, LITHUANIAN, RUSSIAN) if first.is_line_format else (LITHUANIAN, ENGLISH, RUSSIAN)


def _likeliest(lines: list[Line], notations: list[Notation]) -> Notation:
    words = _words(lines)
    return max(notations, key=lambda notation: sum(word in notation.numbers for word in words))


def _words(lines: list[Line]) -> list[str]:
    return [word for line in lines for word in split_cards(line.text.replace("|", " ").replace("/", " "))]


def parse_judge(lines: Sequence[Line], rules: Rules, notation: Notation) -> Game:
    """A deal's lines: the trump card, the two hands, then the stock. An error names the line that is at fault."""
    first_words = split_cards(lines[0].text)
    if len(lines) == 1 and len(first_words) > 2 and any(first_words[0] in each.suits for each in NOTATIONS):
        raise InputError(f"the line has no '|', as in '{LINE_SHAPE}'; a spreadsheet needs a header above its rows")
    if len(first_words) != 1 or len(lines) == 1:
        raise InputError(f"the line has no '|', as in '{LINE_SHAPE}', and does not start a deal in judge format")
    cards = []
    for line in lines:
        try:
            cards.append(parse_cards(line.text, notation))
        except InputError as error:
            raise InputError(error.cause, line=line.number) from None
    trump = parse_trump(lines[0].text, notation)
    for line, hand in zip(lines[1:3], cards[1:3], strict=False):
        if len(hand) != HAND_SIZE:
            raise InputError(f"a hand in judge format has {HAND_SIZE} cards, not {len(hand)}", line=line.number)
    if len(lines) < 4:
        raise InputError("the deal ends before its stock", line=lines[-1].number)

    stock = b"".join(cards[3:])
    try:
        game = Game.create(switches(rules), trump, cards[1], cards[2], stock)
    except Refusal as refusal:
        culprit = refusal.args[1]
        number = max(line.number for line, held in zip(lines, cards, strict=True) if culprit in held)
        raise InputError(notation.explain(refusal), line=number) from None
    if len(stock) < full_stock(rules):
        missing = notation.spell(sorted(set(deck_of(rules)) - set(b"".join(cards[1:]))))
        raise InputError(
            f"the stock has {len(stock)} cards, not {full_stock(rules)}; missing: {missing}", line=lines[-1].number
        )
    if stock[-1:] != cards[0]:
        raise InputError(
            f"the stock ends in {notation.spell(stock[-1:])}, but the trump card is {notation.spell(cards[0])}",
            line=lines[-1].number,
        )
    return game
