"""How cards are spelled. A card's number runs through hearts, diamonds, clubs and spades, then the two jokers."""

from collections.abc import Iterable

from pycards.durak.kernel import Refusal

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
