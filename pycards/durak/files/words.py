"""Reads a field of cards, or the trump."""

from pycards.durak.files.notation import RANKS, Notation
from pycards.errors import InputError
from pycards.text import quote


def parse_cards(text: str, notation: Notation) -> bytes:
    try:
        return bytes(map(notation.numbers.__getitem__, text.split()))
    except KeyError as unknown:
        raise InputError(f"{quote(unknown.args[0])} is not a card in {notation.language} notation") from None


def parse_trump(text: str, notation: Notation) -> int:
    word = text.strip()
    suit = notation.numbers[word] // RANKS if word in notation.numbers else notation.suits.get(word)
    if suit is None or suit >= len(notation.suit_names):
        raise InputError(
            f"the trump must be a suit ({' '.join(notation.suit_names)}) or a card with a suit, not {quote(word)}"
        )
    return suit
