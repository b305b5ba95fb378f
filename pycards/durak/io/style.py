"""What a file has shown of how it is written. A line's meaning depends on nothing else that came before it."""

import enum
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pycards import text
from pycards.durak.notation import RUSSIAN, Notation, has_card, notation_for

if TYPE_CHECKING:
    from pycards.durak.io.sheets import Header


class Layout(enum.Enum):
    LINES = enum.auto()
    JUDGE = enum.auto()


@dataclass(slots=True)
class Style:
    """The first valid position settles the layout and the notation, and a bad line settles nothing."""

    layout: Layout | None = None
    notation: Notation | None = None
    is_notation_forced: bool = False
    header: "Header | None" = None
    """A spreadsheet's columns. Its rows are rewritten in line format before they are parsed."""

    @staticmethod
    def of(cards: str | None) -> "Style":
        """Before a file's first line. `cards` forces the notation."""
        return Style() if cards is None else Style(notation=notation_for(cards), is_notation_forced=True)

    @property
    def plain_notation(self) -> Notation | None:
        """Set once the file is known to be in plain line format. From then on, each line can be read by itself."""
        return self.notation if self.layout is Layout.LINES and not self.header else None

    @property
    def judge_notation(self) -> Notation | None:
        """Likewise for judge format. From then on, a good deal that follows a whole one can be read by itself."""
        return self.notation if self.layout is Layout.JUDGE and not self.header else None


class Line(NamedTuple):
    """A line on its way to the parser, with its number in the file."""

    number: int
    text: str
    """Cleaned. A spreadsheet's row or a JSON record has been rewritten in line format."""
    fault: str | None = None
    """Why a row or a record could not be."""
    notation: Notation | None = None
    """Set for `solve`'s own records, which are English whatever the input was."""
    may_be_stray: bool = False
    """It may stand in a deal in judge format, so it does not settle the layout."""

    @property
    def is_line_format(self) -> bool:
        return "|" in self.text or self.fault is not None


def cleaned_line(raw: str) -> str:
    """`text.clean`, and a second decoding if the line is not UTF-8 but has Russian cards in Windows-1251."""
    cleaned = text.clean(raw)
    if cleaned.isascii() or not text.has_undecoded_bytes(cleaned):
        return cleaned
    try:
        russian = text.clean(raw.partition("#")[0].encode(errors="surrogateescape").decode("cp1251"))
    except UnicodeError:
        return cleaned
    not_ascii = " ".join(word for word in russian.split() if not word.isascii())
    return russian if has_card(not_ascii) or not_ascii in RUSSIAN.suits else cleaned
