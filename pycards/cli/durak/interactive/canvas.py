"""A grid of characters on which cards can lie over one another."""

import itertools

from rich.text import Text

from pycards import durak
from pycards.cli.durak.interactive.screen import Screen

CARD_WIDTH, CARD_HEIGHT = 5, 4
LEAST_STEP = 3
"""A card can still be read if this many of its columns show."""

_IN_ASCII = str.maketrans("╭╮╰╯─│░", "++++-|#")


class Canvas:
    def __init__(self, screen: Screen, height: int) -> None:
        self._screen = screen
        self._rows: list[list[tuple[str, str]]] = [[] for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        row = self._rows[y]
        row += [(" ", "")] * (x - len(row))
        row[x : x + len(text)] = [(character, style) for character in text]

    def card(self, x: int, y: int, card: durak.Card | None, *, narrow: bool = False) -> None:
        """A face, or for None a back. A narrow face has its suit below its rank, to be read when mostly covered."""
        if card is None:
            self._box(x, y, ["░░░", "░░░"], "blue")
            return
        name = self._screen.card(card)
        rank, suit = (name.plain[:-1], name.plain[-1]) if card.suit else (name.plain, "*")
        pip = suit if self._screen.has_symbols else ""
        inside = [f"{rank:<3}", f"{suit:<3}"] if narrow else [f"{name.plain:<3}", f"{pip:>3}"]
        self._box(x, y, inside, str(name.style))

    def sideways_card(self, x: int, y: int, card: durak.Card) -> None:
        name = self._screen.card(card)
        self._box(x, y, [f"{name.plain:>5} "], str(name.style))

    def lines(self) -> list[Text]:
        runs = (itertools.groupby(row, lambda cell: cell[1]) for row in self._rows)
        return [Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in row)) for row in runs]

    def _box(self, x: int, y: int, inside: list[str], style: str) -> None:
        edge = "─" * len(inside[0])
        for row, line in enumerate([f"╭{edge}╮", *(f"│{words}│" for words in inside), f"╰{edge}╯"], y):
            drawn = line if self._screen.has_symbols else line.translate(_IN_ASCII)
            self.write(x, row, drawn)
            if y < row <= y + len(inside):
                self.write(x + 1, row, drawn[1:-1], style)
