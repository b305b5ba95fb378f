"""Holds a file to one notation, since `KS` and `T♠` are each two different cards."""

from collections.abc import Callable
from typing import TypeVar

from pycards.durak.cards import ENGLISH, LITHUANIAN, RUSSIAN, Notation, notation_for, split_cards
from pycards.errors import InputError

Value = TypeVar("Value")

# The notations in the order of their claim to a position. Each format has its own default.
IN_LINES = (ENGLISH, LITHUANIAN, RUSSIAN)
IN_JUDGE_FORMAT = (LITHUANIAN, ENGLISH, RUSSIAN)


class Parser:
    """The first valid position settles the notation, unless `cards` has. `remedy` tells the user how to force one."""

    def __init__(self, cards: str | None, remedy: str = "pass --cards {}") -> None:
        self.notation = None if cards is None else notation_for(cards)
        self._is_forced = cards is not None
        self._remedy = remedy
        self._possible = {self.notation} if self.notation else set(IN_LINES)
        """Those in which every position so far is valid."""

    @property
    def sure_notation(self) -> Notation | None:
        """Once no other is possible, a position can be read in this one without a second look."""
        return self.notation if len(self._possible) == 1 else None

    def parse(self, text: str, read: Callable[[Notation], Value], order: tuple[Notation, ...] = IN_LINES) -> Value:
        """What `read` makes of the text in the file's notation. An `InputError` settles nothing."""
        values, errors = _readings(read, [each for each in order if each in self._possible])
        if not values and self.notation:
            others = [each for each in order if not self._is_forced and each not in self._possible]
            found = next(iter(_readings(read, others)[0]), None)
            raise self._change_to(found, text) if found else errors[self.notation]
        if not values:
            words = split_cards(text.replace("|", " ").replace("/", " "))
            raise errors[max(errors, key=lambda notation: sum(word in notation.numbers for word in words))]

        # `DK` is the Lithuanian queen of clubs before it is the English king of diamonds with its suit first.
        if "DK" in text and LITHUANIAN in values:
            notation = LITHUANIAN
        else:
            notation = self.notation if self.notation in values else next(iter(values))
        if self.notation not in (None, notation):
            raise self._change_to(notation, text)
        if notation is ENGLISH and values.get(RUSSIAN, values[ENGLISH]) != values[ENGLISH]:
            raise InputError(
                "T is a ten in English but an ace in Russian, and these cards may be either;"
                f" {self._remedy.format('en')} for tens, or {self._remedy.format('ru')} for aces"
            )
        self.notation, self._possible = notation, set(values)
        return values[notation]

    def _change_to(self, found: Notation, text: str) -> InputError:
        assert self.notation
        # Such a letter may be a slip of the keyboard that nobody can see.
        letter = next((letter for letter in text if "А" <= letter <= "Я"), None)
        return InputError(
            f"this position is in {found.language} notation{f' ({letter} is a Cyrillic letter)' if letter else ''},"
            f" but the file began in {self.notation.language};"
            f" if it is all {found.language}, {self._remedy.format(found.code)}"
        )


def _readings(
    read: Callable[[Notation], Value], notations: list[Notation]
) -> tuple[dict[Notation, Value], dict[Notation, InputError]]:
    values, errors = {}, {}
    for notation in notations:
        try:
            values[notation] = read(notation)
        except InputError as error:
            errors[notation] = error
    return values, errors
