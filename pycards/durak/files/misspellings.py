"""Why a word is not a card."""

from pycards.durak.files.notation import Notation

_CYRILLIC, _LATIN = "АВКНСТ", "ABKHCT"
_RANKS_BELOW_SIX = "2345"


def reason(word: str, notation: Notation) -> str | None:
    """None unless the word comes close to being a card or a suit."""
    return _lookalike(word, notation) or _low_rank(word, notation)


def _lookalike(word: str, notation: Notation) -> str | None:
    """Names the letter that keeps the word from being the card or the suit that it looks like."""
    for typed, meant, remark in (
        (_CYRILLIC, _LATIN, "Cyrillic letter, though it looks Latin"),
        (_LATIN, _CYRILLIC, "Latin letter, though it looks Cyrillic"),
    ):
        mended = word.translate(str.maketrans(typed, meant))
        if mended != word and (mended in notation.numbers or mended in notation.suits):
            letter = [letter for letter in word if letter in typed][-1]
            return f"{letter} is a {remark}"
    return None


def _low_rank(word: str, notation: Notation) -> str | None:
    for rank in _RANKS_BELOW_SIX:
        if rank in word and word.replace(rank, "6") in notation.numbers:
            return f"the rank {rank} belongs to a 52-card deck, and Durak's ranks start at 6"
    return None
