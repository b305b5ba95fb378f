"""Suits, cards and moves, as values, and how they are spelled.

A card's number runs through hearts, diamonds, clubs and spades, then the two jokers.
"""

import enum
import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass

from pycards.durak.kernel import Refusal
from pycards.errors import InputError
from pycards.text import clean, quote

RANKS = 9
SUIT_SYMBOLS = "♥♦♣♠"
_SYMBOLS = {symbol: suit for suit, symbols in enumerate(("♥♡❤", "♦♢", "♣♧", "♠♤")) for symbol in symbols}


class Notation:
    """Ranks, suits and jokers are each given in order. In `J/V`, the first spelling is written and both are read.

    A suit's symbol may come before the rank. Its letter may only if no letter is both a rank and a suit.
    """

    def __init__(self, code: str, language: str, *, ranks: str, suits: str, jokers: str) -> None:
        self.code = code
        self.language = language
        self.rank_names, self.suit_names, self.joker_names = map(_written, (ranks, suits, jokers))
        self.names = (*(rank + suit for suit in self.suit_names for rank in self.rank_names), *self.joker_names)

        # Every spelling that is read, in upper case.
        self.ranks = _read(ranks)
        self.suits = _read(suits) | _SYMBOLS
        self.numbers = {name: number for number, name in enumerate(self.names)}
        leading_suits = _SYMBOLS if self.ranks.keys() & self.suits.keys() else self.suits
        for suit_name, suit in self.suits.items():
            for rank_name, rank in self.ranks.items():
                self.numbers[rank_name + suit_name] = RANKS * suit + rank
                if suit_name in leading_suits:
                    self.numbers[suit_name + rank_name] = RANKS * suit + rank

    def spell(self, cards: Iterable[int]) -> str:
        return " ".join([self.names[card] for card in cards])

    def explain(self, refusal: Refusal) -> str:
        """The kernel's message, with its cards spelled out."""
        message, *cards = refusal.args
        return str(message).format(*[self.names[card] for card in cards])


def _written(spellings: str) -> list[str]:
    return [choices.partition("/")[0] for choices in spellings.split()]


def _read(spellings: str) -> dict[str, int]:
    return {name: number for number, choices in enumerate(spellings.split()) for name in choices.split("/")}


ENGLISH = Notation("en", "English", ranks="6 7 8 9 T/10 J Q K A", suits="H D C S", jokers="RJ BJ")
LITHUANIAN = Notation("lt", "Lithuanian", ranks="6 7 8 9 10 B D K A", suits="S B K V", jokers="RJ JJ")
# Each rank is written in Cyrillic, and read in Latin letters too. The suits' letters are all Cyrillic.
RUSSIAN = Notation("ru", "Russian", ranks="6 7 8 9 10 В/B/V Д/D К/K Т/T", suits="♥/Ч ♦/Б ♣/К/Т ♠/П", jokers="RJ BJ")

NOTATIONS = (ENGLISH, LITHUANIAN, RUSSIAN)


def notation_for(code: str) -> Notation:
    for notation in NOTATIONS:
        if code == notation.code:
            return notation
    raise ValueError(f"cards must be 'en', 'lt' or 'ru', not {code!r}")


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
        reason = misspelling(word, notation)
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
    return any(misspelling(word, notation) for notation in NOTATIONS)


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
    reason = misspelling(word, notation) or (
        f"write a rank ({' '.join(notation.rank_names)}), then a suit ({' '.join(notation.suit_names)})"
    )
    raise InputError(f"{quote(word)} is not a card in {notation.language} notation: {reason}")


_CYRILLIC, _LATIN = "АВКНСТ", "ABKHCT"
_RANKS_BELOW_SIX = "2345"


def misspelling(word: str, notation: Notation) -> str | None:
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
        cause, reason = f"{quote(name)} is not {expected}", misspelling(word, notation)
        raise InputError(f"{cause}: {reason}" if reason else cause)
    return ENGLISH.names[notation.numbers[word]]


def cleaned(words: str) -> str:
    if not isinstance(words, str):
        raise TypeError(f"expected text such as 'KH', not {type(words).__name__}")
    return " ".join(map(clean, words.splitlines())).strip()


# By the kernel's numbers.
CARDS = tuple(Card(name) for name in ENGLISH.names)
MOVES = tuple(Move(name) for name in _NUMBERS)
