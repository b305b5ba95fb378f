"""Splits a file's lines into a group for each position, faulty or not, so that answers stay aligned."""

import itertools
from collections.abc import Iterator

from pycards.durak.files.notation import ENGLISH, LITHUANIAN
from pycards.durak.rules import HAND_SIZE
from pycards.text import Line

_MOST_LINES_IN_A_DEAL = 100  # a good one has 29


def groups(lines: Iterator[Line], deck_size: int) -> Iterator[list[Line]]:
    """The first line that has a bar, or nothing but cards, tells the file's format."""
    lines = (line for line in lines if line.text.strip("| \t"))  # a row of bare bars is a blank line
    held: list[Line] = []  # the line before that one may be a deal's mistyped trump card
    for line in lines:
        from_here = itertools.chain(held, [line], lines)
        if has_bar(line):
            yield from ([line] for line in from_here)
            return
        if all(word in ENGLISH.numbers or word in LITHUANIAN.numbers for word in line.text.split()):
            yield from _judge_deals(from_here, deck_size)
            return
        if held:
            yield held
        held = [line]
    if held:
        yield held


def has_bar(line: Line) -> bool:
    return "|" in line.text


def _judge_deals(lines: Iterator[Line], deck_size: int) -> Iterator[list[Line]]:
    """A good deal ends when its trump card comes again, a faulty one when the next deal's hands appear."""
    deal: list[Line] = []
    words = 0
    for line in lines:
        deal.append(line)
        words += len(line.text.split())
        if _ends_with_new_hands(deal):
            yield deal[:-3]
            deal = deal[-3:]
            words = sum(len(line.text.split()) for line in deal)
        is_whole = words > deck_size and line.text.split()[-1] == deal[0].text
        if is_whole or len(deal) == _MOST_LINES_IN_A_DEAL:
            yield deal
            deal, words = [], 0
    if deal:
        yield deal


def _ends_with_new_hands(deal: list[Line]) -> bool:
    return (
        len(deal) > 3
        and _is_like_a_hand(deal[-1])
        and _is_like_a_hand(deal[-2])
        and not _is_like_a_hand(deal[-3])
        and any(map(_is_like_a_hand, deal[:-3]))
    )


def _is_like_a_hand(line: Line) -> bool:
    """More than a card or two, and less than a stock: a hand, even if it lost a card or was joined to a neighbour."""
    return 2 < len(line.text.split()) <= 2 * HAND_SIZE
