"""The characters that may stand for a baron on the board."""

import string
import sys
import unicodedata
from collections.abc import Iterator

from rich.cells import cell_len

from pycards.cli.cartel.view import RESERVED_MARKS

# Letters and symbols by Unicode's account, but drawn as nothing, or as a sign of bad input.
_BLANKS = "\u1160\u2800\uffa0\ufffc\ufffd"


class Marks:
    """The marks of one game, as the barons choose them."""

    def __init__(self) -> None:
        self._meanings = dict(RESERVED_MARKS)
        self._letters = _letters()
        self._suggestion = next(self._letters)

    def suggest(self) -> str:
        """The first letter that is still free."""
        while self._suggestion in self._meanings:
            self._suggestion = next(self._letters)
        return self._suggestion

    def take(self, answer: str) -> str:
        """The next baron's mark, or a `ValueError` that says why it will not do."""
        mark = _composed(answer)
        if len(mark) != 1:
            raise ValueError("a mark is just one character")
        if unicodedata.category(mark)[0] in "CMZ" or mark in _BLANKS:  # control, combining, space
            raise ValueError("a mark must be visible")
        if cell_len(mark) != 1:
            raise ValueError("that character is too wide for the board")
        if mark in self._meanings:
            raise ValueError(f"'{mark}' already marks {self._meanings[mark]}")
        self._meanings[mark] = f"baron {len(self._meanings) - len(RESERVED_MARKS) + 1}"
        return mark


def split_marks(text: str) -> list[str]:
    """A mark for each baron, from a text such as "AB"."""
    return list(map(Marks().take, _composed(text)))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)  # some keyboards type a letter and its accent apart


def _letters() -> Iterator[str]:
    yield from string.ascii_uppercase
    for letter in map(chr, range(sys.maxunicode)):
        if unicodedata.category(letter) in ("Lu", "Ll") and letter == _composed(letter) and cell_len(letter) == 1:
            yield letter
