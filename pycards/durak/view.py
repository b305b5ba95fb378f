"""What one seat knows of a game, as a value and as a line of text."""

import contextlib
import random
from collections.abc import Container, Iterable
from typing import NamedTuple

from pycards.durak.cards import (
    CARDS,
    ENGLISH,
    MOVES,
    Card,
    Move,
    Notation,
    cleaned,
    notation_for,
    parse_cards,
    parse_trump,
)
from pycards.durak.history import OCCURRENCES_THAT_DRAW, Event, History, events_of, lacked, repeated, shown_jokers
from pycards.durak.kernel import Game, Memory, Refusal, Viewpoint, counting_suffices
from pycards.durak.position import (
    BOUT_FIELDS,
    BoutArguments,
    Position,
    Table,
    bout_in,
    game_of,
    named_fields,
    seat_in,
    split_fields,
)
from pycards.durak.rules import Rules, checked, deck_of, switches
from pycards.errors import InputError

VIEW_FIELDS = ("discarded", "seat")
UNSEEN = len(ENGLISH.names)
"""The number that stands for a `?`. It sorts after every card."""

_RANKS = tuple(card.rank for card in CARDS)


class Sight(NamedTuple):
    """What a view lists, by the kernel's numbers."""

    trump: int
    hands: tuple[bytes, bytes]
    stock: bytes
    bout: BoutArguments
    discarded: bytes

    def with_hand(self, seat: int, cards: bytes) -> "Sight":
        return self._replace(hands=(self.hands[0], cards) if seat else (cards, self.hands[1]))

    def filled(self, cards: bytes) -> list[bytes]:
        """The two hands and the stock, with the cards in place of each `?` in turn."""
        supply, piles = iter(cards), (*self.hands, self.stock)
        return [bytes([next(supply) if card == UNSEEN else card for card in pile]) for pile in piles]


class Past(NamedTuple):
    """How a game came to a view, as its seat saw that."""

    start: Sight
    history: History
    memory: Memory

    def after(self, before: Position, move: Move, after: Position, hidden: Container[int]) -> "Past":
        history = (*self.history, *events_of(before, move, after, hidden))
        return Past(self.start, history, self.memory.after(game_of(before), move._number))


class View(Table):
    """A position as one seat knows it, from `Game.view`, `parse_view` or `View.of`. It holds nothing else.

    A card that counting can place is known: both hands are, once the stock is down to its last card.
    """

    __slots__ = ("_past", "_seat", "_sight", "_unseen")

    def __init__(self, sight: Sight, seat: int | None, rules: Rules, past: Past | None = None) -> None:
        if seat not in (0, 1, None):
            raise ValueError(f"the seat must be 0 or 1, not {seat!r}")
        self._rules, self._seat = rules, int(seat or 0)
        self._sight, self._unseen = _counted(sight, rules)
        self._game = self._first_fit(shown_jokers(past.history, 1 - self._seat) if past else b"")
        if seat is None:
            self._seat = self._game.to_move
        known = (self._sight.hands[1 - self._seat] + self._sight.stock).replace(bytes([UNSEEN]), b"")
        self._past = past or Past(self._sight, (), Memory.of(self._game, known))

    @staticmethod
    def of(position: Position, seat: int | None = None) -> "View":
        """The view with open hands, in which even the stock is known. By default it is that of the seat to move."""
        return View(covered(position, b""), seat, position.rules)

    @property
    def seat(self) -> int:
        """Whose view it is."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        return _known(self._sight.hands[self._seat])

    @property
    def seen(self) -> tuple[Card, ...]:
        """The cards that the rival is known to hold."""
        return _known(self._sight.hands[1 - self._seat])

    @property
    def rival_size(self) -> int:
        """How many cards the rival holds, seen or not."""
        return len(self._sight.hands[1 - self._seat])

    @property
    def stock(self) -> tuple[Card | None, ...]:
        """Top first, with None for an unseen card."""
        return tuple([None if card == UNSEEN else CARDS[card] for card in self._sight.stock])

    @property
    def stock_size(self) -> int:
        return len(self._sight.stock)

    @property
    def bottom(self) -> Card | None:
        """The stock's last card, which lies face up. None once it is drawn."""
        return CARDS[self._sight.stock[-1]] if self._sight.stock else None

    @property
    def discarded(self) -> tuple[Card, ...]:
        """The cards known to be out of the game."""
        return _known(self._sight.discarded)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that the seat cannot place. If a typed view left out discards, they are among these."""
        return _known(self._unseen)

    @property
    def position(self) -> Position | None:
        """The position itself, if no card is unseen."""
        return None if self._unseen else Position._of(self._game, self._rules)

    @property
    def history(self) -> History:
        """The events since the game's start, as the seat saw them. A typed view has none."""
        return self._past.history

    def legal_moves(self) -> tuple[Move, ...]:
        """The seat's moves: none while it is the rival's turn, or while it has drawn cards to name."""
        has_moves = self.to_move == self._seat and UNSEEN not in self._sight.hands[self._seat]
        return tuple([MOVES[move] for move in self._game.legal_moves()]) if has_moves else ()

    def sample(self, rng: random.Random) -> Position:
        """One of the positions that fit the view and its history, each as likely as any other."""
        viewpoint = viewpoint_of(self)
        while True:
            with contextlib.suppress(Refusal):
                return Position._of(Game.create(*viewpoint.sample(rng.getrandbits(64))), self._rules)

    def text(self, cards: str = "en") -> str:
        """The view as `parse_view` reads it."""
        sight, notation, fields = self._sight, notation_for(cards), []
        is_rival_hidden = UNSEEN in sight.hands[1 - self._seat]
        # Without a '?' every unlisted card is a discard, as in a position.
        if sight.discarded and (is_rival_hidden or UNSEEN in sight.stock):
            fields.append(f"discarded {notation.spell(sight.discarded)}")
        if not is_rival_hidden and self._seat != self.to_move:
            fields.append(f"seat {self._seat + 1}")
        names = (*notation.names, "?")
        piles = [" ".join([names[card] for card in pile]) for pile in (*sight.hands, sight.stock)]
        return self._line(piles, notation, *fields)

    def svg(self, cards: str = "en") -> str:
        """A picture from the seat's side of the table, with the unseen cards face down."""
        rival = (*self.seen, *[None] * (self.rival_size - len(self.seen)))
        hands = (self.hand, rival) if self._seat == 0 else (rival, self.hand)
        return self._picture(hands, self._seat, stand_in(self)[0].outcome, cards)

    _repr_svg_ = svg

    def __str__(self) -> str:
        return self.text()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self._sight, self._seat, self._rules) == (other._sight, other._seat, other._rules)

    def __hash__(self) -> int:
        return hash((self._sight, self._seat, self._rules))

    def __copy__(self, memo: object = None) -> "View":
        return self

    __deepcopy__ = __copy__

    def __setstate__(self, state: tuple[str, Rules]) -> None:
        view = view_in(cleaned(state[0]), checked(state[1]), ENGLISH)
        for slot in (*Table.__slots__, *View.__slots__):
            setattr(self, slot, getattr(view, slot))

    def _fit(self, hand: bytes, cards: bytes) -> Game:
        """The game with `hand` for the rival's unseen cards and the other `cards` for the stock's, or a `Refusal`."""
        first, second, stock = self._sight.filled(hand + cards.translate(None, hand))
        return Game.create(switches(self._rules), self._sight.trump, first, second, stock, *self._sight.bout)

    def _first_fit(self, jokers: bytes) -> Game:
        """A game that fits, and is always the same one. Raises a `Refusal` if there is none."""
        try:
            return self._fit(bytes(joker for joker in jokers if joker in self._unseen), self._unseen)
        except Refusal:
            # The table can show that the rival lacks certain cards, or that he has one of a few.
            if (hand := fitting_hand(self, _places(self, self._sight, ()))) is None:
                raise
            return self._fit(hand, self._unseen)


def covered(position: Position, unseen: bytes) -> Sight:
    """The position with a `?` for each of these cards. Any other that it lacks is a known discard."""
    _, trump, first, second, stock, attacker, attacks, defences, taking, adding = game_of(position).arguments()
    discarded = deck_of(position.rules).translate(None, first + second + stock + attacks + defences + unseen)
    cover = bytes.maketrans(unseen, bytes([UNSEEN] * len(unseen)))
    hands = first.translate(cover), second.translate(cover)
    return Sight(trump, hands, stock.translate(cover), (attacker == 1, attacks, defences, taking, adding), discarded)


def view_at_start(view: View) -> View:
    return View(view._past.start, view.seat, view.rules)


def places_in(view: View, *later: Event) -> dict[int, int]:
    """For each unseen card, how many of the rival's `?` it could be, also after any `later` take."""
    return _places(view, view._past.start, view.history + later)


def _places(view: View, start: Sight, history: History) -> dict[int, int]:
    rival = 1 - view.seat
    gaps = view._sight.hands[rival].count(UNSEEN)
    if jokers := shown_jokers(history, rival):
        return {card: gaps * (card in jokers) for card in view._unseen}
    if view.rules.may_take or not gaps:
        return dict.fromkeys(view._unseen, gaps)
    attacker, attacks, defences, taking, _ = start.bout
    if taking and len(attacks) > len(defences):
        history = (Event(1 - attacker, "take", _known(attacks[len(defences) :])), *history)
    barred = lacked(history, rival, start.trump, {*_known(start.hands[rival])}, start.hands[rival].count(UNSEEN))
    return {card: gaps - barred.get(card, 0) for card in view._unseen}


def fitting_hand(view: View, places: dict[int, int], *wanted: Card | None) -> bytes | None:
    """Cards for the rival's `?`, if any fit. First come those `wanted`, then any to add to them, and jokers last."""
    _, attacks, defences, _, _ = view._sight.bout
    first = bytes([card._number for card in wanted if card])
    ranks = {_RANKS[card] for card in attacks + defences + first} - {None}
    hand, gaps = b"", view._sight.hands[1 - view.seat].count(UNSEEN)
    for card in sorted(places, key=lambda card: (card not in first, _RANKS[card] not in ranks, card)):
        if len(hand) == gaps:
            break
        if all(count > filled for filled, count in enumerate(sorted(map(places.__getitem__, [*hand, card])))):
            hand += bytes([card])
    return hand if len(hand) == gaps else None


def viewpoint_of(view: View) -> Viewpoint:
    """The view as the kernel takes it."""
    game, past = game_of(stand_in(view)[0]), view._past
    try:
        return Viewpoint(game, view.seat, places_in(view), past.memory if past.history else None)
    except Refusal as refusal:
        raise ValueError(ENGLISH.explain(refusal)) from None


def seen_twice_in(view: View) -> frozenset[Position]:
    """The positions that would draw by coming again, with the placeholders of `stand_in`."""
    return repeated(stand_in(view)[0], view.history, OCCURRENCES_THAT_DRAW - 1)


def stand_in(view: View) -> tuple[Position, bytes]:
    """A position that fits the view and depends on nothing else, and the numbers of `view.unseen`, rising.

    Those of the unseen cards that are in the position are placeholders.
    """
    if not isinstance(view, View):
        raise TypeError(f"expected a View, as from game.view or durak.parse_view, not {type(view).__name__}")
    return Position._of(view._game, view._rules), view._unseen


def view_in(text: str, rules: Rules, notation: Notation) -> View:
    """`text` has been through `text.clean`."""
    fields = split_fields(text)
    trump = parse_trump(fields[0], notation)
    first, second, stock = [_parse_pile(field, notation) for field in fields[1:4]]
    if any("?" in field for field in fields[4:]):
        raise InputError("'?' stands only in a hand or the stock; leave out discards that you do not know")
    if stock and stock[-1] == UNSEEN:
        raise InputError("the stock's last card lies face up, so it cannot be '?'")
    given = named_fields(fields[4:], (*BOUT_FIELDS, *VIEW_FIELDS))
    discarded = parse_cards(" ".join(given.get("discarded", [])), notation)

    seats = [seat for seat, hand in enumerate((first, second)) if UNSEEN not in hand]
    if not seats:
        raise InputError("both hands have a '?', but a player sees his own")
    if "seat" in given:
        if (seat := seat_in(given["seat"], "seat")) not in seats:
            raise InputError(f"the view is that of seat {seat + 1}, so that hand cannot have a '?'")
        seats = [seat]
    sight = Sight(trump, (first, second), stock, bout_in(given, notation), discarded)
    try:
        return View(sight, seats[0] if len(seats) == 1 else None, rules)
    except Refusal as refusal:
        raise InputError(notation.explain(refusal)) from None


def _parse_pile(field: str, notation: Notation) -> bytes:
    return bytes([UNSEEN]).join([parse_cards(cards, notation) for cards in field.split("?")])


def _known(numbers: Iterable[int]) -> tuple[Card, ...]:
    return tuple([CARDS[number] for number in numbers if number != UNSEEN])


def _counted(sight: Sight, rules: Rules) -> tuple[Sight, bytes]:
    """The sight in order, with all that counting reveals, and the cards that it still cannot place."""
    _, attacks, defences, _, _ = sight.bout
    piles = b"".join([*sight.hands, sight.stock])
    listed = piles.translate(None, bytes([UNSEEN])) + attacks + defences + sight.discarded
    Game.create(switches(rules), sight.trump, listed, b"", b"")  # refuses a card that is doubled or not in the deck
    unseen, gaps = deck_of(rules).translate(None, listed), piles.count(UNSEEN)
    if gaps > len(unseen):
        raise InputError(f"there are more '?' than cards for them: {gaps} against {len(unseen)} that are not listed")

    (first, second), stock, discarded = sight.hands, sight.stock, sight.discarded
    in_hand = max(first.count(UNSEEN), second.count(UNSEEN))
    if not gaps:
        discarded, unseen = discarded + unseen, b""
    elif counting_suffices(in_hand, len(unseen) - in_hand):
        (first, second, stock), unseen = sight.filled(unseen), b""
    hands = bytes(sorted(first)), bytes(sorted(second))
    return Sight(sight.trump, hands, stock, sight.bout, bytes(sorted(discarded))), unseen
