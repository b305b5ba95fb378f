"""Suits, cards and moves, as values."""

import enum
import functools
from dataclasses import dataclass

from pycards import text
from pycards.durak.notation import ENGLISH, RANKS, SUIT_SYMBOLS, misspelling, notation_for, split_cards
from pycards.errors import InputError

_LOWEST_RANK = 6
_ACTIONS = ("take", "done")
_TRANSFER = "transfer "
_PLAIN_CARDS = ENGLISH.names[: 4 * RANKS]
_NAMES = (*ENGLISH.names, *_ACTIONS, *(_TRANSFER + card for card in _PLAIN_CARDS))
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}


class Suit(enum.StrEnum):
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return SUIT_SYMBOLS[SUITS.index(self)]


SUITS = tuple(Suit)


@functools.total_ordering
@dataclass(frozen=True, init=False, repr=False, eq=False)
class _Named:
    """Equal to its English name, so that a card, the move that plays it and their text are interchangeable.

    They sort by suit and then by rank, as a position's hands do.
    """

    name: str

    @property
    def _number(self) -> int:
        return _NUMBERS[self.name]

    def text(self, cards: str = "en") -> str:
        """The name in a notation, "en", "lt" or "ru"."""
        names = notation_for(cards).names
        action, space, card = self.name.rpartition(" ")
        return card if card in _ACTIONS else action + space + names[_NUMBERS[card]]

    def __eq__(self, other: object) -> bool:
        return self.name == (other.name if isinstance(other, _Named) else other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __lt__(self, other: "_Named") -> bool:
        return self._number < other._number if isinstance(other, _Named) else NotImplemented

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


class Card(_Named):
    """A card, from any spelling that a file may have: `Card("10h")`, `Card("DV", "lt")` or `Card("Д♠", "ru")`."""

    def __init__(self, name: str, cards: str = "en") -> None:
        object.__setattr__(self, "name", _english_name(name, cards))

    @property
    def suit(self) -> Suit | None:
        """None for a joker."""
        suit = self._number // RANKS
        return SUITS[suit] if suit < len(SUITS) else None

    @property
    def rank(self) -> int | None:
        """From 6 to 14, the ace. None for a joker."""
        return _LOWEST_RANK + self._number % RANKS if self.suit else None


class Move(_Named):
    """A card to play, the defender's `Move("take")`, or `Move("done")` from an attacker who adds no more.

    Under perevodnoy, `Move("transfer 7S")` passes the attack on, where `Move("7S")` would beat.
    """

    def __init__(self, name: str | Card, cards: str = "en") -> None:
        if isinstance(name, Card):
            name = name.name
        elif (action := cleaned(name).lower()) in _ACTIONS:
            name = action
        elif action.startswith(_TRANSFER):
            name = _TRANSFER + _english_name(action.removeprefix(_TRANSFER).strip(), cards)
            if name not in _NUMBERS:
                raise InputError("a joker has no rank, so it cannot transfer")
        else:
            name = _english_name(name, cards, expected="a card, 'take' or 'done'")
        object.__setattr__(self, "name", name)

    @property
    def card(self) -> Card | None:
        return None if self.name in _ACTIONS else CARDS[_NUMBERS[self.name.removeprefix(_TRANSFER)]]

    @property
    def is_transfer(self) -> bool:
        return self.name.startswith(_TRANSFER)


def _english_name(name: str, cards: str, expected: str = "a card") -> str:
    notation, word = notation_for(cards), " ".join(split_cards(cleaned(name)))
    if word not in notation.numbers:
        cause, reason = f"{text.quote(name)} is not {expected}", misspelling(word, notation)
        raise InputError(f"{cause}: {reason}" if reason else cause)
    return ENGLISH.names[notation.numbers[word]]


def cleaned(words: str) -> str:
    if not isinstance(words, str):
        raise TypeError(f"expected text such as 'KH', not {type(words).__name__}")
    return " ".join(map(text.clean, words.splitlines())).strip()


# By the kernel's numbers.
CARDS = tuple(Card(name) for name in ENGLISH.names)
MOVES = tuple(Move(name) for name in _NUMBERS)
