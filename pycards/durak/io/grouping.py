"""Splits a file's lines into a group for each position, faulty or not, so that one bad line costs one answer.

A line in line format is a group by itself. So is a stray line, unless it stands inside a deal in judge format.
"""

from collections.abc import Callable

from pycards.durak.io.style import Layout, Line, Style
from pycards.durak.notation import ANY_CARD, are_the_same_card, looks_like_a_card, split_cards
from pycards.durak.rules import HAND_SIZE

_MOST_LINES_IN_A_DEAL = 100  # a good one has 29


class _Held:
    """A line that may belong to a deal."""

    __slots__ = ("cards", "is_a_card", "is_a_hand", "line", "words")

    def __init__(self, line: Line) -> None:
        self.line = line
        if line.text in ANY_CARD:
            self.words, self.cards = [line.text], 1
        elif line.is_line_format:
            self.line, self.words, self.cards = line._replace(may_be_stray=True), [], 0
        else:
            self.words = split_cards(line.text)
            self.cards = sum(map(looks_like_a_card, self.words))
        self.is_a_card = self.cards == len(self.words) == 1
        # More than a card or two, and less than a stock: a hand, even if it lost a card or was joined to a neighbour.
        self.is_a_hand = 2 < self.cards <= 2 * HAND_SIZE


class Grouper:
    """Holds lines back only while they may belong to a deal.

    A good deal ends when its trump card comes again, a faulty one when the next deal's hands appear.
    """

    def __init__(self, style: Style, deck_size: int, is_position: Callable[[Line], bool]) -> None:
        self._style = style
        self._deck_size = deck_size
        self._is_position = is_position
        self._held: list[_Held] = []
        self._first_hand: int | None = None
        self._word_count = 0
        self._last_trump: list[str] = []

    @property
    def is_between_deals(self) -> bool:
        return not self._held

    def note_deal(self, trump: str) -> None:
        """A good deal has been read without being added."""
        self._last_trump = [trump]

    def add(self, line: Line) -> list[list[Line]]:
        """The groups that the line completes."""
        if self._style.layout is Layout.LINES or (line.is_line_format and self._stands_alone(line)):
            line = line._replace(may_be_stray=any(each.cards for each in self._held))
            return [*self.finish(), [line]]
        held = self._held
        held.append(last := _Held(line))
        self._word_count += len(last.words)
        if self._first_hand is None:
            if not last.is_a_hand:
                # Only a trump card and one slip can come before a deal's hands.
                return self._release(len(held) - (2 if len(held) > 1 and held[-2].is_a_card else 1))
            self._first_hand = len(held) - 1
        if last.is_a_hand:
            last_three = [each.is_a_hand for each in held[-3:]]
            if len(held) == 3 and all(last_three):
                return self._release(1)
            if last_three == [False, True, True] and self._first_hand < len(held) - 3:
                return self._release(len(held) - 3)
        if self._is_whole(self._first_hand) or len(held) == _MOST_LINES_IN_A_DEAL:
            return self._release(len(held))
        return []

    def finish(self) -> list[list[Line]]:
        """Gives up waiting for the rest of a deal."""
        if not self._held:
            return []
        return self._release(self._first_position()) + _one_by_one(self._take(len(self._held)))

    def _stands_alone(self, line: Line) -> bool:
        if not self._held:
            return not self._style.layout or self._is_position(line)  # else it may be a trump card gone wrong
        if self._style.layout or not self._is_position(line):
            return False
        # Inside what seems to be the first deal, one position is a stray line. Two show the file's format.
        return not _is_a_deal(self._held) or self._first_position() < len(self._held)

    def _first_position(self) -> int:
        """Where a held line may yet turn out to begin a file in line format; else the end."""
        if not self._style.layout:
            for place, each in enumerate(self._held):
                if each.line.is_line_format and self._is_position(each.line):
                    return place
        return len(self._held)

    def _is_whole(self, first_hand: int) -> bool:
        if self._word_count <= self._deck_size or not self._held[-1].words:
            return False
        before, last_word = self._held[:first_hand], self._held[-1].words[-1]
        has_every_card = self._word_count - sum(len(each.words) for each in before) >= self._deck_size
        return has_every_card and any(each.is_a_card and are_the_same_card(each.words[0], last_word) for each in before)

    def _take(self, count: int) -> list[_Held]:
        taken, self._held = self._held[:count], self._held[count:]
        self._first_hand = _first_hand(self._held)
        self._word_count = sum(len(each.words) for each in self._held)
        return taken

    def _release(self, count: int) -> list[list[Line]]:
        held = self._take(count)
        if not _is_a_deal(held):
            return _one_by_one(held)
        # A second line before the hands is a stray, unless it is this deal's trump card or the last one's, doubled.
        trump = held[-1].words[-1:]
        strays = int(_first_hand(held) == 2 and held[0].words not in (trump, self._last_trump))
        self._last_trump = trump
        return [*_one_by_one(held[:strays]), [each.line for each in held[strays:]]]


def _first_hand(held: list[_Held]) -> int | None:
    return next((place for place, each in enumerate(held) if each.is_a_hand), None)


def _is_a_deal(held: list[_Held]) -> bool:
    """Whether the lines have a deal's beginning, a card and two hands, or else a hand and some of a stock."""
    first_hand = _first_hand(held)
    if first_hand is None:
        return False
    before, after = held[:first_hand], held[first_hand + 1 :]
    has_beginning = any(each.is_a_card for each in before) and any(each.is_a_hand for each in after[:1])
    return has_beginning or sum(each.cards for each in after if not each.is_a_hand) >= HAND_SIZE


def _one_by_one(held: list[_Held]) -> list[list[Line]]:
    return [[each.line] for each in held]
