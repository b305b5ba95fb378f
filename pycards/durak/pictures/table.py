"""Lays out a card table: a hand on each side, and between them the stock and the bout."""

from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from pycards.durak.cards import Card
from pycards.durak.files.notation import notation_for
from pycards.durak.pictures import faces
from pycards.durak.position import Outcome, Position
from pycards.durak.view import View, stand_in
from pycards.svg import box, document, placed, tag, text

Pile = Sequence[Card | None]  # None lies face down

WIDTH, MARGIN = 700, 20
ROOM = WIDTH - 2 * MARGIN
CAPTION, GAP = 26, 14
ROW = CAPTION + faces.HEIGHT + GAP
PAIR_WIDTH, PAIR_SHIFT = 90, 17  # a defence leaves the attack's index in sight
TRUMP_SHOWN = 40
SLIVER = 10  # less than this of a face, beside its index, is only clutter
FELT, CHALK, FAINT, YELLOW = "#1d5c40", "#fff", "#bcdcca", "#ffd75e"


def position_picture(position: Position, cards: str, outcome: Outcome | None) -> str:
    return _Table(position, position.hands, 0, outcome, cards).draw()


def view_picture(view: View, cards: str) -> str:
    rival = (*view.seen, *[None] * (view.rival_size - len(view.seen)))
    hands = (view.hand, rival) if view.seat == 0 else (rival, view.hand)
    outcome = stand_in(view)[0].outcome  # like the rest, it depends on the view alone
    return _Table(view, hands, view.seat, outcome, cards).draw()


@dataclass(frozen=True)
class _Table:
    state: Position | View
    hands: tuple[Pile, Pile]
    near_seat: int
    outcome: Outcome | None
    notation: str

    def draw(self) -> str:
        notation_for(self.notation)  # an unknown one is refused even if no card needs it
        stock, stock_width = self._stock()
        bout_width = PAIR_WIDTH * len(self.state.attacks)
        centred, beside_stock = (ROOM - bout_width) / 2, stock_width + 3 * GAP
        if beside_stock + bout_width <= ROOM:
            middle = [[*stock, placed(self._bout(), max(centred, beside_stock))]]
        else:
            middle = [stock, [placed(self._bout(), centred)]]
        rows = [self._hand(1 - self.near_seat), *middle, self._hand(self.near_seat)]
        parts = [placed(row, MARGIN, GAP + ROW * number) for number, row in enumerate(rows)]
        height = GAP + ROW * len(rows) + GAP
        parts.append(text(str(self.state.rules), WIDTH - MARGIN, height - GAP, 11, fill=FAINT, text_anchor="end"))
        return document(f"Durak: {self.state.text(cards=self.notation)}", WIDTH, height, FELT, parts)

    def _hand(self, seat: int) -> list[Element]:
        hand = self.hands[seat]
        step = min(faces.WIDTH + 6, (ROOM - faces.WIDTH) / max(1, len(hand) - 1))
        if step < faces.INDEX_WIDTH + SLIVER:
            step = min(step, faces.INDEX_WIDTH)
        left = (ROOM - faces.WIDTH - step * (len(hand) - 1)) / 2
        role = "" if self.outcome else f", {self._role(seat)}"
        parts = [
            text(f"Player {seat + 1}", 0, 10, 14, fill=CHALK, font_weight="bold"),
            text(f"{_count(hand)}{role}", 76, 10, 13, fill=FAINT),
            *(self._card(card, left + step * place) for place, card in enumerate(hand)),
        ]
        if news := self._news(seat):
            parts.append(box(ROOM / 2 - 38, 0, 76, 20, rx=10, fill=YELLOW))
            parts.append(text(news, ROOM / 2, 10, 13, fill=faces.BLACK, font_weight="bold", text_anchor="middle"))
        return parts

    def _role(self, seat: int) -> str:
        return "attacking" if seat == self.state.attacker else "taking" if self.state.taking else "defending"

    def _news(self, seat: int) -> str | None:
        if self.outcome is Outcome.DRAW:
            return "draw"
        if self.outcome:
            return "wins" if seat == self.outcome.winner else None
        return "to move" if seat == self.state.to_move else None

    def _stock(self) -> tuple[list[Element], float]:
        """The stock and its width. Its last card lies across, and the others are spread as far as they are known."""
        stock, middle = self.state.stock, CAPTION + faces.HEIGHT / 2
        order = ", top at the right" if any(stock[:-2]) else ""
        parts = [
            text("Trump", 0, 10, 13, fill=FAINT),
            tag("circle", cx=55, cy=10, r=10, fill=faces.PAPER),
            faces.pip(self.state.trump, 55, 10, 13),
            text(f"Stock: {len(stock)}{order}", 76, 10, 13, fill=FAINT),
        ]
        if not stock:
            return [*parts, placed([faces.gap()], TRUMP_SHOWN + faces.WIDTH / 2, middle)], TRUMP_SHOWN + faces.WIDTH
        parts.append(placed([self._drawing(stock[-1])], faces.HEIGHT / 2, middle, turn=-90))
        left, width = float(TRUMP_SHOWN), float(faces.HEIGHT)
        for card in reversed(stock[:-1]):
            parts.append(self._card(card, left))
            width = left + faces.WIDTH
            left += faces.INDEX_WIDTH if card else 1.5
        return parts, width

    def _bout(self) -> list[Element]:
        attacks = [self._card(card, PAIR_WIDTH * pair, -4) for pair, card in enumerate(self.state.attacks)]
        defences = [
            self._card(card, PAIR_WIDTH * pair + PAIR_SHIFT, 6) for pair, card in enumerate(self.state.defences)
        ]
        return attacks + defences

    def _card(self, card: Card | None, left: float, lower: float = 0) -> Element:
        return placed([self._drawing(card)], left + faces.WIDTH / 2, CAPTION + faces.HEIGHT / 2 + lower)

    def _drawing(self, card: Card | None) -> Element:
        return faces.face(card, self.notation) if card else faces.back()


def _count(pile: Pile) -> str:
    return "1 card" if len(pile) == 1 else f"{len(pile)} cards"
