"""How cards are spelled. A card's number runs through hearts, diamonds, clubs and spades, then the two jokers."""

from collections.abc import Iterable, Sequence

from pycards.durak.kernel import Refusal

RANKS = 9
SUIT_SYMBOLS = "♥♦♣♠"
_OTHER_SYMBOLS = ("♡❤", "♢", "♧", "♤")


class Notation:
    def __init__(self, code: str, language: str, ranks: Sequence[str], suits: str, jokers: Sequence[str]) -> None:
        self.code = code
        self.language = language
        self.suit_names = suits
        self.names = (*(rank + suit for suit in suits for rank in ranks), *jokers)
        # Every spelling that is read, in upper case.
        self.suits = {
            spelling: suit
            for suit, letter in enumerate(suits)
            for spelling in letter + SUIT_SYMBOLS[suit] + _OTHER_SYMBOLS[suit]
        }
        self.numbers = {name: number for number, name in enumerate(self.names)} | {
            rank_name + suit_name: RANKS * suit + rank
            for suit_name, suit in self.suits.items()
            for rank, rank_name in [*enumerate(ranks), (4, "10")]
        }

    def spell(self, cards: Iterable[int]) -> str:
        return " ".join([self.names[card] for card in cards])

    def explain(self, refusal: Refusal) -> str:
        """The kernel's message, with its cards spelled out."""
        message, *cards = refusal.args
        return str(message).format(*[self.names[card] for card in cards])


ENGLISH = Notation("en", "English", "6789TJQKA", "HDCS", ("RJ", "BJ"))
LITHUANIAN = Notation("lt", "Lithuanian", ("6", "7", "8", "9", "10", "B", "D", "K", "A"), "SBKV", ("RJ", "JJ"))


def notation_for(code: str) -> Notation:
    for notation in (ENGLISH, LITHUANIAN):
        if code == notation.code:
            return notation
    raise ValueError(f"cards must be 'en' or 'lt', not {code!r}")
