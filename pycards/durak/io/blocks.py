"""Clean lines, which the kernel reads and writes many at a time."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from pycards.durak.cards import MOVES
from pycards.durak.io.parser import needs_no_thought
from pycards.durak.kernel import Games, LineReader, LineWriter
from pycards.durak.notation import ENGLISH, RANKS, Notation
from pycards.durak.position import Position
from pycards.durak.rules import HAND_SIZE, OUTCOMES, Rules, full_stock


class Block(NamedTuple):
    """The valid positions on consecutive clean lines, from `line` on. There is at least one."""

    source: str
    line: int
    rules: Rules
    games: Games

    def part(self, start: int, stop: int) -> "Block":
        return Block(self.source, self.line + start, self.rules, self.games.part(start, stop))

    def positions(self) -> Iterator[Position]:
        return (Position._of(game, self.rules) for game in self.games)

    def texts(self) -> list[str]:
        """What `str` gives for each position."""
        return line_writer().positions(self.games).splitlines()


@functools.cache
def line_reader(notation: Notation) -> LineReader:
    cards = {word: card for word, card in notation.numbers.items() if needs_no_thought(word, notation)}
    trumps = {word: card // RANKS for word, card in cards.items() if card // RANKS < len(notation.suit_names)}
    return LineReader(_in_each_case(trumps | notation.suits), _in_each_case(cards))


@functools.cache
def line_writer() -> LineWriter:
    return LineWriter(
        ENGLISH.suit_names,
        [move.name for move in MOVES],
        [outcome.value for outcome in OUTCOMES],
        ["1.0", "0.0", "0.5"],
    )


@functools.cache
def clean_deal_pattern(rules: Rules) -> re.Pattern[bytes]:
    """A deal laid out as the contest does it. The groups are the four fields of its line, but for newlines."""
    card = "[0-9A-Z]{2,3}"
    hand = " ".join([card] * HAND_SIZE)
    return re.compile(rf"({card})\n({hand})\n({hand})\n((?:{card}\n){{{full_stock(rules) - 1}}}\1)\n".encode())


def _in_each_case(words: dict[str, int]) -> dict[str, int]:
    return {case(word): number for word, number in words.items() for case in (str.upper, str.lower, str.capitalize)}
