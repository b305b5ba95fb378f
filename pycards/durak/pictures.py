"""Cards, the table and a review's graph as SVG."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol
from xml.etree.ElementTree import Element

from pycards.durak.cards import Card, Suit
from pycards.durak.rules import Outcome, Rules
from pycards.svg import box, document, path, placed, tag, text

CARD_WIDTH, CARD_HEIGHT = 64, 90
INDEX_WIDTH = 17  # of the edge that names a card

RED, BLACK, BLUE, GOLD = "#c8202f", "#1c1c24", "#2b4c8c", "#e3a92b"
PAPER, CREAM, SKIN, HAIR = "#fffefa", "#fbf1d5", "#f6d3b0", "#7a4a22"

# Each is 20 high.
_SUITS = {
    Suit.HEARTS: "M0 10C-3 5-9 1-9-4C-9-11-1-11 0-4C1-11 9-11 9-4C9 1 3 5 0 10Z",
    Suit.DIAMONDS: "M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z",
    Suit.CLUBS: "M-2-1A4.7 4.7 0 1 1 2-1A4.7 4.7 0 1 1 1 4Q1 8 4 10H-4Q-1 8-1 4A4.7 4.7 0 1 1-2-1Z",
    Suit.SPADES: "M0-10C3-5 9-2 9 3C9 8 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-9 8-9 3C-9-2-3-5 0-10Z",
}

# By rank: the heights of the pips in each side column, and in the middle one.
_PIPS = {
    6: ((-30, 0, 30), ()),
    7: ((-30, 0, 30), (-15,)),
    8: ((-30, 0, 30), (-15, 15)),
    9: ((-33, -11, 11, 33), (0,)),
    10: ((-33, -11, 11, 33), (-22, 22)),
}

# By rank: the hair behind the face, and the outlines and colours in front of it.
_COURT = {
    11: ("M-7-24H7V-16H-7Z", [("M3-27Q6-35 13-33Q11-27 3-26Z", GOLD), ("M-9-23Q-9-30 0-30Q8-30 8-24Z", BLUE)]),
    12: ("M-6-25H6Q9-18 10-11H-10Q-9-18-6-25Z", [("M-6-24L-7-29L-3-27L0-32L3-27L7-29L6-24Q0-26-6-24Z", GOLD)]),
    13: (
        "M-7-24H7V-17H-7Z",
        [("M-6-19Q0-14 6-19Q6-11 0-8Q-6-11-6-19Z", "#ddd"), ("M-7-24L-9-33L-4-29L0-34L4-29L9-33L7-24Z", GOLD)],
    ),
}


def face(card: Card, notation: str) -> Element:
    if card.suit and card.rank:
        colour = _colour(card.suit)
        index, middle = _index(card.suit, _rank_name(card, notation)), _middle(card.suit, card.rank)
    else:
        colour = RED if card == "RJ" else BLACK
        index = [text(letter, -23.5, -36 + 9.5 * row, 10) for row, letter in enumerate("JOKER")]
        middle = _jester(colour)
    parts = [_blank(), *_both_ways(index), *middle]
    return tag("g", parts, fill=colour, font_weight="bold", text_anchor="middle", aria_label=card.name)


def back() -> Element:
    diamonds = "".join(f"M{x} {y}l6 9l-6 9l-6-9z" for x in range(-18, 19, 12) for y in range(-36, 36, 18))
    return tag("g", [_blank(), box(-28, -41, 56, 82, rx=3, fill=BLUE), path(diamonds, "#5576b8")], aria_label="?")


def gap() -> Element:
    """The place where a pile would lie."""
    return _outline(fill="none", stroke="#fff", stroke_opacity=0.35, stroke_dasharray="5 4")


def pip(suit: Suit, x: float, y: float, size: float, turn: float = 0) -> Element:
    return placed([path(_SUITS[suit], _colour(suit))], x, y, turn=turn, scale=size / 20)


def _colour(suit: Suit) -> str:
    return RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else BLACK


def _blank() -> Element:
    return _outline(fill=PAPER, stroke="#555", stroke_width=0.8)


def _outline(**attributes: str | float) -> Element:
    return box(-CARD_WIDTH / 2, -CARD_HEIGHT / 2, CARD_WIDTH, CARD_HEIGHT, rx=5, **attributes)


def _both_ways(parts: list[Element]) -> list[Element]:
    return [*parts, placed(parts, turn=180)]


def _rank_name(card: Card, notation: str) -> str:
    return str(card.rank) if card.rank in _PIPS else card.text(notation)[0]


def _index(suit: Suit, rank: str) -> list[Element]:
    narrowing = 1 if len(rank) == 1 else 0.72
    name = tag("g", [text(rank, 0, 0, 14)], transform=f"translate(-23.5 -35) scale({narrowing} 1)")
    return [name, pip(suit, -23.5, -22, 10)]


def _middle(suit: Suit, rank: int) -> list[Element]:
    if rank in _COURT:
        frame = box(-15, -36, 30, 72, rx=2, fill=CREAM, stroke=GOLD, stroke_width=0.8)
        return [frame, *_both_ways(_courtier(suit, rank))]
    if rank in _PIPS:
        sides, middle = _PIPS[rank]
        places = [(x, y) for x in (-9.5, 0, 9.5) for y in (sides if x else middle)]
        return [pip(suit, x, y, 11, turn=180 * (y > 0)) for x, y in places]
    return [pip(suit, 0, 0, 32)]


def _courtier(suit: Suit, rank: int) -> list[Element]:
    hair, finery = _COURT[rank]
    return [
        path("M-14 0Q-14-13-4-14H4Q14-13 14 0Z", RED if _colour(suit) == RED else BLUE),
        path("M-7-13L0-5L7-13M-14 0H14", "none", stroke=GOLD, stroke_width=1.6),
        path(hair, HAIR),
        placed(_head(), 0, -20),
        *(path(outline, colour, stroke=BLACK, stroke_width=0.3) for outline, colour in finery),
    ]


def _jester(colour: str) -> list[Element]:
    collar = path("M-4 4L-9 12L-3 10L0 16L3 10L9 12L4 4Z", colour)
    cap = path("M-6-2Q-6-9-9-8Q-6-14-2-8Q-2-14 0-17Q2-14 2-8Q6-14 9-8Q6-9 6-2Q0-6-6-2Z", colour)
    bells = [(-8.5, -7), (0, -17), (8.5, -7), (-8.5, 12), (0, 16), (8.5, 12)]
    parts = [collar, *_head(), cap, *(tag("circle", cx=x, cy=y, r=1.5, fill=GOLD) for x, y in bells)]
    return [placed(parts, scale=1.5)]


def _head() -> list[Element]:
    features = path("M-2.2-1v.5M2.2-1v.5M-1.6 2.8q1.6 1.2 3.2 0", "none", stroke=BLACK, stroke_linecap="round")
    return [tag("ellipse", rx=5.5, ry=6.5, fill=SKIN), tag("g", [features], stroke_width=0.9)]


Pile = Sequence[Card | None]  # None lies face down

WIDTH, MARGIN = 700, 20
ROOM = WIDTH - 2 * MARGIN
CAPTION, GAP = 26, 14
ROW = CAPTION + CARD_HEIGHT + GAP
PAIR_WIDTH, PAIR_SHIFT = 90, 17  # a defence leaves the attack's index in sight
TRUMP_SHOWN = 40
SLIVER = 10  # less than this of a face, beside its index, is only clutter
FELT, CHALK, FAINT, YELLOW = "#1d5c40", "#fff", "#bcdcca", "#ffd75e"


class State(Protocol):
    """A `Position` or a `View`."""

    @property
    def rules(self) -> Rules: ...
    @property
    def trump(self) -> Suit: ...
    @property
    def stock(self) -> Pile: ...
    @property
    def attacks(self) -> Pile: ...
    @property
    def defences(self) -> Pile: ...
    @property
    def attacker(self) -> int: ...
    @property
    def to_move(self) -> int: ...
    @property
    def taking(self) -> bool: ...
    def text(self, *, cards: str) -> str: ...


@dataclass(frozen=True)
class Scene:
    """A hand on each side, and between them the stock and the bout."""

    state: State
    hands: tuple[Pile, Pile]
    near_seat: int
    outcome: Outcome | None
    notation: str

    def draw(self) -> str:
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
        step = min(CARD_WIDTH + 6, (ROOM - CARD_WIDTH) / max(1, len(hand) - 1))
        if step < INDEX_WIDTH + SLIVER:
            step = min(step, INDEX_WIDTH)
        left = (ROOM - CARD_WIDTH - step * (len(hand) - 1)) / 2
        role = "" if self.outcome else f", {self._role(seat)}"
        parts = [
            text(f"Player {seat + 1}", 0, 10, 14, fill=CHALK, font_weight="bold"),
            text(f"{_count(hand)}{role}", 76, 10, 13, fill=FAINT),
            *(self._card(card, left + step * place) for place, card in enumerate(hand)),
        ]
        if news := self._news(seat):
            parts.append(box(ROOM / 2 - 38, 0, 76, 20, rx=10, fill=YELLOW))
            parts.append(text(news, ROOM / 2, 10, 13, fill=BLACK, font_weight="bold", text_anchor="middle"))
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
        stock, middle = self.state.stock, CAPTION + CARD_HEIGHT / 2
        order = ", top at the right" if any(stock[:-2]) else ""
        parts = [
            text("Trump", 0, 10, 13, fill=FAINT),
            tag("circle", cx=55, cy=10, r=10, fill=PAPER),
            pip(self.state.trump, 55, 10, 13),
            text(f"Stock: {len(stock)}{order}", 76, 10, 13, fill=FAINT),
        ]
        if not stock:
            return [*parts, placed([gap()], TRUMP_SHOWN + CARD_WIDTH / 2, middle)], TRUMP_SHOWN + CARD_WIDTH
        parts.append(placed([self._drawing(stock[-1])], CARD_HEIGHT / 2, middle, turn=-90))
        left, width = float(TRUMP_SHOWN), float(CARD_HEIGHT)
        for card in reversed(stock[:-1]):
            parts.append(self._card(card, left))
            width = left + CARD_WIDTH
            left += INDEX_WIDTH if card else 1.5
        return parts, width

    def _bout(self) -> list[Element]:
        attacks = [self._card(card, PAIR_WIDTH * pair, -4) for pair, card in enumerate(self.state.attacks)]
        defences = [
            self._card(card, PAIR_WIDTH * pair + PAIR_SHIFT, 6) for pair, card in enumerate(self.state.defences)
        ]
        return attacks + defences

    def _card(self, card: Card | None, left: float, lower: float = 0) -> Element:
        return placed([self._drawing(card)], left + CARD_WIDTH / 2, CAPTION + CARD_HEIGHT / 2 + lower)

    def _drawing(self, card: Card | None) -> Element:
        return face(card, self.notation) if card else back()


def _count(pile: Pile) -> str:
    return "1 card" if len(pile) == 1 else f"{len(pile)} cards"


GRAPH_HEIGHT, GRAPH_LEFT, GRAPH_TOP = 160, 60, 44
_SEAT_COLOURS = (YELLOW, "#9fd3ff")


def score_graph(players: dict[int, tuple[Sequence[float], Container[int]]]) -> str:
    """For each seat, its score after each bout and the bouts of its mistakes."""
    bouts, right = max(len(scores) for scores, _ in players.values()), WIDTH - MARGIN
    xs = [GRAPH_LEFT + (right - GRAPH_LEFT) * (bout + 0.5) / bouts for bout in range(bouts)]
    parts = [
        text("The score by bout, an estimate unless proved. A red dot is a mistake", MARGIN, MARGIN, 13, fill=FAINT)
    ]
    for score in (0, 0.5, 1):
        y = GRAPH_TOP + GRAPH_HEIGHT * (1 - score)
        parts.append(path(f"M{GRAPH_LEFT} {y}H{right}", "none", stroke=FAINT, stroke_opacity=0.4))
        parts.append(text(f"{score:.0%}", GRAPH_LEFT - 6, y, 11, fill=FAINT, text_anchor="end"))
    for bout in range(0, bouts, bouts // 30 + 1):
        parts.append(
            text(str(bout + 1), xs[bout], GRAPH_TOP + GRAPH_HEIGHT + GAP, 11, fill=FAINT, text_anchor="middle")
        )
    for seat, (scores, mistakes) in players.items():
        points = [(x, GRAPH_TOP + GRAPH_HEIGHT * (1 - score)) for x, score in zip(xs, scores, strict=False)]
        if points:
            colour, line = _SEAT_COLOURS[seat], "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
            parts.append(text(f"Player {seat + 1}", right - 130 + 70 * seat, MARGIN, 13, fill=colour))
            parts.append(path(line + "h0", "none", stroke=colour, stroke_width=2.5, stroke_linecap="round"))
            marked = (point for bout, point in enumerate(points) if bout in mistakes)
            parts += [tag("circle", cx=x, cy=y, r=5, fill=RED, stroke=colour) for x, y in marked]
    return document("Durak: the score by bout", WIDTH, GRAPH_TOP + GRAPH_HEIGHT + 2 * GAP, FELT, parts)
