"""The contest's format: a deal is its trump card, the two hands and the stock, on many lines."""

import functools
import re
from collections.abc import Sequence

from pycards.durak.cards import (
    NOTATIONS,
    Notation,
    are_the_same_card,
    looks_like_a_card,
    parse_cards,
    parse_trump,
    split_cards,
)
from pycards.durak.kernel import Game, Refusal
from pycards.durak.position import LINE_SHAPE, Position
from pycards.durak.rules import HAND_SIZE, Rules, deck_of, deck_size, full_stock, switches
from pycards.errors import InputError
from pycards.text import Line

_MOST_LINES_IN_A_DEAL = 100  # a good one has 29


def parse_deal(lines: Sequence[Line], rules: Rules, notation: Notation) -> Position:
    """An error names the line that is at fault."""
    for line in lines:
        if line.fault or "|" in line.text:
            cause = line.fault or "this line is in line format, but stands in a deal in judge format"
            raise InputError(cause, line=line.number)
    if len(split_cards(lines[0].text)) != 1:
        raise InputError(why_no_position(lines[0]))
    cards = []
    for line in lines:
        try:
            cards.append(parse_cards(line.text, notation))
        except InputError as error:
            raise InputError(error.cause, line=line.number) from None
    trump, last = parse_trump(lines[0].text, notation), lines[-1].number
    for line, hand in zip(lines[1:3], cards[1:3], strict=False):
        if len(hand) != HAND_SIZE:
            raise InputError(f"a hand in judge format has {HAND_SIZE} cards, not {len(hand)}", line=line.number)
    if len(lines) < 4:
        raise InputError("the deal ends before its stock", line=last)

    stock = b"".join(cards[3:])
    try:
        game = Game.create(switches(rules), trump, cards[1], cards[2], stock)
    except Refusal as refusal:
        number = max(line.number for line, held in zip(lines, cards, strict=True) if refusal.args[1] in held)
        raise InputError(notation.explain(refusal), line=number) from None
    if len(stock) < full_stock(rules):
        missing = notation.spell(sorted(set(deck_of(rules)) - set(b"".join(cards[1:]))))
        raise InputError(f"the stock has {len(stock)} cards, not {full_stock(rules)}; missing: {missing}", line=last)
    if stock[-1:] != cards[0]:
        cause = f"the stock ends in {notation.spell(stock[-1:])}, but the trump card is {notation.spell(cards[0])}"
        raise InputError(cause, line=last)
    return Position._of(game, rules)


def why_no_position(line: Line) -> str:
    """For a line without bars."""
    words = split_cards(line.text)
    if len(words) > 2 and any(words[0] in each.suits for each in NOTATIONS):
        return f"the line has no '|', as in '{LINE_SHAPE}'; a spreadsheet needs a header above its rows"
    return f"the line has no '|', as in '{LINE_SHAPE}', and does not start a deal in judge format"


@functools.cache
def tidy_deal(rules: Rules) -> re.Pattern[bytes]:
    """A deal laid out as the contest does it. The groups are the four fields of its line, but for newlines."""
    card = "[0-9A-Z]{2,3}"
    hand = " ".join([card] * HAND_SIZE)
    return re.compile(rf"({card})\n({hand})\n({hand})\n((?:{card}\n){{{full_stock(rules) - 1}}}\1)\n".encode())


class _Part:
    """A line that may belong to a deal."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.words = [] if "|" in line.text else split_cards(line.text)
        self.cards = sum(map(looks_like_a_card, self.words))
        self.is_a_card = self.cards == len(self.words) == 1
        # More than a card or two, and less than a stock: a hand, even if it lost a card or was joined to a neighbour.
        self.is_a_hand = 2 < self.cards <= 2 * HAND_SIZE


class Grouper:
    """Splits lines into a group for each deal, faulty or not, and for each stray line, so that a slip costs one answer.

    A good deal ends when its trump card comes again, a faulty one when the next deal's hands appear.
    """

    def __init__(self, rules: Rules) -> None:
        self.held: list[_Part] = []
        self.last_trump: list[str] = []
        self._deck_size = deck_size(rules)

    def add(self, line: Line) -> list[list[Line]]:
        """The groups that the line completes."""
        held = self.held
        held.append(last := _Part(line))
        first_hand = _first_hand(held)
        if first_hand is None:
            # Only a trump card and one slip can come before a deal's hands.
            return self._release(len(held) - (2 if len(held) > 1 and held[-2].is_a_card else 1))
        last_three = [each.is_a_hand for each in held[-3:]]
        if len(held) == 3 and all(last_three):
            return self._release(1)
        if last_three == [False, True, True] and first_hand < len(held) - 3:
            return self._release(len(held) - 3)
        trumps = [each.words[0] for each in held[:first_hand] if each.is_a_card]
        is_whole = (
            last.words
            and any(are_the_same_card(trump, last.words[-1]) for trump in trumps)
            and sum(len(each.words) for each in held[first_hand:]) >= self._deck_size
        )
        return self.finish() if is_whole or len(held) == _MOST_LINES_IN_A_DEAL else []

    def finish(self) -> list[list[Line]]:
        return self._release(len(self.held))

    def _release(self, count: int) -> list[list[Line]]:
        parts, self.held = self.held[:count], self.held[count:]
        lines, first_hand = [each.line for each in parts], _first_hand(parts)
        if first_hand is None or not (_has_beginning(parts, first_hand) or _has_stock(parts, first_hand)):
            return [[line] for line in lines]
        # A second line before the hands is a stray, unless it is this deal's trump card or the last one's, doubled.
        trump = parts[-1].words[-1:]
        has_stray = first_hand == 2 and parts[0].words not in (trump, self.last_trump)
        self.last_trump = trump
        return [lines[:1], lines[1:]] if has_stray else [lines]


def shows_a_deal(lines: Sequence[Line]) -> bool:
    """Whether there is a hand among the lines, and some of a stock below it."""
    parts = [_Part(line) for line in lines]
    first_hand = _first_hand(parts)
    return first_hand is not None and _has_stock(parts, first_hand)


def _first_hand(parts: list[_Part]) -> int | None:
    return next((place for place, each in enumerate(parts) if each.is_a_hand), None)


def _has_beginning(parts: list[_Part], first_hand: int) -> bool:
    has_trump = any(each.is_a_card for each in parts[:first_hand])
    return has_trump and any(each.is_a_hand for each in parts[first_hand + 1 : first_hand + 2])


def _has_stock(parts: list[_Part], first_hand: int) -> bool:
    return sum(each.cards for each in parts[first_hand:] if not each.is_a_hand) >= HAND_SIZE
