"""Understands a move as a person types it."""

from pycards import durak

# So that nobody need switch keyboards between a card and a word.
_RUSSIAN_WORDS = {"беру": "take", "бито": "done", "перевод": "transfer"}
_RUSSIAN_SUITS = str.maketrans("♥♦♣♠", "ЧБКП")


def typed_move(answer: str, position: durak.Position, cards: str) -> durak.Move:
    """The legal move that is meant, or a `ValueError`. A card that can only transfer needs no word before it."""
    words = answer.lower().replace(" ", "")
    for russian, english in _RUSSIAN_WORDS.items():
        words = words.replace(russian, english)
    if words == "transfer":
        raise ValueError("a transfer needs its card after the word")
    move = durak.Move(words.replace("transfer", "transfer "), cards)
    legal = position.legal_moves()
    if move not in legal and f"transfer {move}" in legal:
        return durak.Move(f"transfer {move}")
    position.play(move, cards)
    return move


def russian_hint(answer: str, cards: str) -> str:
    is_cyrillic = any("\u0400" <= letter <= "\u04ff" for letter in answer)
    return " For Russian cards, start with --cards ru." if is_cyrillic and cards != "ru" else ""


def in_letters(text: str) -> str:
    """Russian cards as a keyboard can type them, and any terminal with Cyrillic can show them."""
    return text.translate(_RUSSIAN_SUITS)
