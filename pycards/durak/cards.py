"""Suits, cards and moves, as values."""

import enum
from dataclasses import dataclass

from pycards import text
from pycards.durak.notation import ENGLISH, RANKS, SUIT_SYMBOLS, notation_for
from pycards.errors import InputError

_LOWEST_RANK = 6
_ACTIONS = ("take", "done")


class Suit(enum.StrEnum):
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return SUIT_SYMBOLS[SUITS.index(self)]


SUITS = tuple(Suit)


@dataclass(frozen=True, init=False, repr=False)
class Card:
    """A card, from any spelling that a file may have: `Card("10h")`, or `Card("DV", cards="lt")`."""

    name: str
    """In English notation."""

    def __init__(self, name: str, cards: str = "en") -> None:
        number = notation_for(cards).numbers.get(cleaned(name))
        if number is None:
            raise InputError(f"{text.quote(name)} is not a card")
        object.__setattr__(self, "name", ENGLISH.names[number])

    @property
    def suit(self) -> Suit | None:
        """None for a joker."""
        suit = self._number // RANKS
        return SUITS[suit] if suit < len(SUITS) else None

    @property
    def rank(self) -> int | None:
        """From 6 to 14, the ace. None for a joker."""
        return _LOWEST_RANK + self._number % RANKS if self.suit else None

    def text(self, cards: str = "en") -> str:
        return notation_for(cards).names[self._number]

    @property
    def _number(self) -> int:
        return ENGLISH.numbers[self.name]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Card({self.name!r})"


@dataclass(frozen=True, init=False, repr=False)
class Move:
    """A card to play, the defender's `Move("take")`, or `Move("done")` from an attacker who adds no more."""

    name: str
    """In English notation."""

    def __init__(self, name: str | Card, cards: str = "en") -> None:
        if isinstance(name, Card):
            name = name.name
        elif (action := cleaned(name).lower()) in _ACTIONS:
            name = action
        else:
            name = Card(name, cards).name
        object.__setattr__(self, "name", name)

    @property
    def card(self) -> Card | None:
        return None if self.name in _ACTIONS else CARDS[self._number]

    def text(self, cards: str = "en") -> str:
        return self.card.text(cards) if self.card else self.name

    @property
    def _number(self) -> int:
        return len(CARDS) + _ACTIONS.index(self.name) if self.name in _ACTIONS else ENGLISH.numbers[self.name]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Move({self.name!r})"


def cleaned(words: str) -> str:
    if not isinstance(words, str):
        raise TypeError(f"expected text such as 'KH', not {type(words).__name__}")
    return text.clean(words)


# By the kernel's numbers.
CARDS = tuple(Card(name) for name in ENGLISH.names)
MOVES = tuple(Move(name) for name in (*ENGLISH.names, *_ACTIONS))
