"""Draws the table as one seat sees it. It is given only a `View`, so it cannot show a hidden card."""

import itertools
from collections.abc import Sequence

from rich.text import Text

from pycards import durak
from pycards.cli.screen import Screen, count

CARD_WIDTH, CARD_HEIGHT = 5, 4
LEAST_STEP = 3
"""A card can still be read if this many of its columns show."""

_IN_ASCII = str.maketrans("╭╮╰╯─│░", "++++-|#")
_STOCK_WIDTH, _DISCARDS_WIDTH = 15, 11
_PAIR_STEP, _DEFENCE_SHIFT = 9, 2


def table_lines(view: durak.View, screen: Screen, rival: str, width: int, *, ended: bool, counting: bool) -> list[Text]:
    """Without `counting`, the rival's known cards lie face down until the end."""
    seen = view.seen if counting or ended else ()
    roles = {view.attacker: ", attacking", 1 - view.attacker: ", taking" if view.taking else ", defending"}
    own_role, rivals_role = ("", "") if ended else (roles[view.seat], roles[1 - view.seat])
    known = ", known by counting" if seen and not view.unseen and not ended else ""
    backs = [None] * (view.rival_size - len(seen))
    rules = Text(str(view.rules).partition(" ")[0], style="dim")
    return [
        _spread(Text.assemble((rival, "bold"), f"{rivals_role}: {count(view.rival_size)}{known}"), rules, width),
        *_hand([*backs, *screen.cheapest_first(seen)], screen, width),
        *_middle(view, screen, width),
        _spread(
            Text.assemble(("You", "bold"), f"{own_role}: {count(len(view.hand))}"),
            Text.assemble("Trumps: ", screen.trump_suit()),
            width,
        ),
        *_hand(screen.cheapest_first(view.hand), screen, width),
    ]


def _spread(left: Text, right: Text, width: int) -> Text:
    gap = width - len(left) - len(right)
    return Text.assemble(left, " " * gap, right) if gap > 0 else left


def _hand(cards: Sequence[durak.Card | None], screen: Screen, width: int) -> list[Text]:
    """The cards side by side; overlapping if they must; and in more rows than one if even that is too wide."""
    step = min(max((width - CARD_WIDTH) // max(len(cards) - 1, 1), LEAST_STEP), CARD_WIDTH + 1)
    in_a_row = (width - CARD_WIDTH) // step + 1
    canvas = Canvas(screen, CARD_HEIGHT + (CARD_HEIGHT - 1) * (max(len(cards) - 1, 0) // in_a_row))
    left = max(0, (width - CARD_WIDTH - step * (len(cards) - 1)) // 2)
    for number, card in enumerate(cards):
        row, column = divmod(number, in_a_row)
        canvas.card(left + column * step, row * (CARD_HEIGHT - 1), card, narrow=step == LEAST_STEP)
    return canvas.lines()


def _middle(view: durak.View, screen: Screen, width: int) -> list[Text]:
    """The stock, the bout and the discards."""
    canvas = Canvas(screen, CARD_HEIGHT + _DEFENCE_SHIFT)
    canvas.write(0, 0, f"Stock: {view.stock_size or 'empty'}")
    if view.bottom:
        canvas.sideways_card(3, 2, view.bottom)
    if view.stock_size > 1:
        canvas.card(0, 1, None)

    room, pair_width = width - _STOCK_WIDTH - _DISCARDS_WIDTH, CARD_WIDTH + _DEFENCE_SHIFT
    gaps = max(len(view.attacks) - 1, 0)
    step = min(_PAIR_STEP, (room - pair_width) // max(gaps, 1))
    left = _STOCK_WIDTH + max(0, (room - pair_width - step * gaps) // 2 - 1)
    for number, card in enumerate(view.attacks):
        canvas.card(left + number * step, 0, card)
    for number, card in enumerate(view.defences):
        canvas.card(left + number * step + _DEFENCE_SHIFT, _DEFENCE_SHIFT, card)

    label = f"Discards: {len(view.discarded)}"
    canvas.write(width - len(label), 0, label)
    if view.discarded:
        canvas.card(width - CARD_WIDTH - 1, 1, None)
        canvas.card(width - CARD_WIDTH, 1, None)
    return canvas.lines()


class Canvas:
    """A grid of characters on which cards can lie over one another."""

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
