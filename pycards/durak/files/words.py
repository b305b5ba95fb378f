"""Reads a field of cards, or the trump."""

import re

from pycards.durak.files import misspellings
from pycards.durak.files.notation import NOTATIONS, RANKS, Notation
from pycards.errors import InputError
from pycards.text import quote

ANY_CARD = frozenset().union(*(notation.numbers for notation in NOTATIONS))
_LIST_MARKS = "[](){}'`‘’“”"


def parse_cards(text: str, notation: Notation) -> bytes:
    try:
        return bytes(map(notation.numbers.__getitem__, text.split()))
    except KeyError:
        return bytes([_number(word, notation) for word in split_cards(text)])


def parse_trump(text: str, notation: Notation) -> int:
    word = text.strip()
    if word in notation.suits:
        return notation.suits[word]
    word = " ".join(split_cards(word))
    suit = notation.numbers[word] // RANKS if word in notation.numbers else notation.suits.get(word)
    if suit is None or suit >= len(notation.suit_names):
        cause = f"the trump must be a suit ({' '.join(notation.suit_names)}) or a card with a suit, not {quote(word)}"
        reason = misspellings.reason(word, notation)
        if " " in word and word.split()[-1] in notation.suits:
            reason = "in a spreadsheet, the header must name the column 'position'"
        raise InputError(f"{cause}: {reason}" if reason else cause)
    return suit


def split_cards(text: str) -> list[str]:
    """The words of a field, without the marks of programs' logs, and with cards that were run together set apart."""
    # A star marks a trump. Stars alone may stand for cards, so they stay, to be refused.
    words = [word.strip(_LIST_MARKS) for word in text.split()]
    return [card for word in words if word for card in _set_apart(word.replace("*", "").strip(_LIST_MARKS) or word)]


def looks_like_a_card(word: str) -> bool:
    """Whether it is a card in any notation, or was clearly meant as one."""
    if word in ANY_CARD:
        return True
    if len(word) not in (2, 3) or word.isalpha():  # the Russian word НА only looks like the ace HA
        return False
    return any(misspellings.reason(word, notation) for notation in NOTATIONS)


def are_the_same_card(word: str, other: str) -> bool:
    """In some notation, as `10S` and `T♠` are."""
    return any(word in each.numbers and each.numbers[word] == each.numbers.get(other) for each in NOTATIONS)


def has_card(text: str) -> bool:
    return any(looks_like_a_card(card) for word in re.findall(r"[\w♠-♧❤]+", text) for card in _set_apart(word))


def _set_apart(word: str) -> list[str]:
    if len(word) < 4:
        return [word]
    pieces = re.findall("10.|.10|..?", word)
    return pieces if all(map(looks_like_a_card, pieces)) else [word]


def _number(word: str, notation: Notation) -> int:
    if word in notation.numbers:
        return notation.numbers[word]
    reason = misspellings.reason(word, notation) or (
        f"write a rank ({' '.join(notation.rank_names)}), then a suit ({' '.join(notation.suit_names)})"
    )
    raise InputError(f"{quote(word)} is not a card in {notation.language} notation: {reason}")
