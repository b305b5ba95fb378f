"""The events of a game as one seat saw them, and what follows from them for certain."""

import itertools
from collections import Counter
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from pycards.durak.cards import CARDS, Card, Move
from pycards.durak.kernel import beaters_of
from pycards.durak.position import Position, game_of

OCCURRENCES_THAT_DRAW = 3
LAYING = ("attack", "beat", "transfer")


class Event(NamedTuple):
    """Something that happened at the table. A `done` is none, since only an attacker with a card to add says it."""

    seat: int
    action: Literal["attack", "beat", "transfer", "take", "discard", "pick up", "draw", "show"]
    cards: tuple[Card | None, ...]
    """None is a card that was drawn face down."""


History = tuple[Event, ...]


def events_of(before: Position, move: Move, after: Position, hidden: Container[int]) -> Iterator[Event]:
    """What a move brings about, for a seat that does not get to see the `hidden` cards."""
    seat, attacker, card = before.to_move, before.attacker, move.card
    if card:
        yield Event(seat, "transfer" if move.is_transfer else "attack" if seat == attacker else "beat", (card,))
    elif seat != attacker:
        yield Event(seat, "take", (before.attacks[len(before.defences)],))
    if game_of(after).attacks():
        return
    table = tuple(sorted([*before.attacks, *before.defences, *filter(None, [card])]))
    yield Event(1 - attacker, "pick up" if before.taking or move == "take" else "discard", table)
    stock = game_of(before).stock()
    for seat in attacker, 1 - attacker:
        if drawn := [number for number in game_of(after).hand(seat) if number in stock]:
            seen = [CARDS[number] for number in drawn if number not in hidden]
            yield Event(seat, "draw", (*seen, *[None] * (len(drawn) - len(seen))))
    if after.outcome and all(after.hands):  # the attacker has only jokers, and must own to it
        jokers = after.hands[after.attacker]
        if not any(joker._number in hidden for joker in jokers):
            yield Event(after.attacker, "show", jokers)


def drawn_last(history: History) -> tuple[tuple[int, tuple[Card | None, ...]], ...]:
    """Each seat that has drawn since the last card was played, with its cards."""
    since = itertools.takewhile(lambda event: event.action in ("draw", "show"), reversed(history))
    return tuple((seat, cards) for seat, action, cards in since if action == "draw")[::-1]


def shown_jokers(history: History, seat: int) -> bytes:
    """Their numbers, if the seat has lost in that way."""
    return bytes(card._number for event in history[-1:] if event[:2] == (seat, "show") for card in event.cards if card)


def lacked(history: History, seat: int, trump: int, known: set[Card | None], unshown: int) -> dict[int, int]:
    """Where a defender must beat: for each card, how many of the seat's unshown cards cannot be it.

    `known` and `unshown` are of his hand at the start. A card that he plays is taken for the oldest that it can be,
    which leaves every possibility open.
    """
    barred: dict[int, int] = {}
    for _, action, cards in (event for event in history if event.seat == seat):
        if action == "take" and cards[0]:
            barred |= dict.fromkeys(beaters_of(trump, cards[0]._number), unshown)
        elif action in ("draw", "pick up"):
            known, unshown = known | {*cards}, unshown + cards.count(None)
        elif action in LAYING and cards[0] and cards[0] not in known:
            older = barred.get(cards[0]._number, 0)
            barred, unshown = {card: count - (count > older) for card, count in barred.items()}, unshown - 1
    return barred


def repeated(position: Position, history: History, times: int) -> frozenset[Position]:
    """The positions between bouts that have occurred so many times, and can again. `history` leads to `position`."""
    if not position.rules.transfers:
        return frozenset()
    hands, on_table = list(map(frozenset[Card | None], position.hands)), len(position.attacks + position.defences)
    occurrences = Counter([] if on_table else [(tuple(hands), position.attacker)])
    for seat, action, cards in reversed(history):
        if action in ("draw", "discard"):  # which can never be undone
            break
        if action == "pick up":
            hands[seat], on_table = hands[seat].difference(cards), len(cards)
        elif action in LAYING:
            hands[seat], on_table = hands[seat].union(cards), on_table - 1
            occurrences[tuple(hands), seat] += not on_table
    return frozenset(
        Position(position.trump, [filter(None, each) for each in held], position.stock, position.rules, attacker=seat)
        for (held, seat), count in occurrences.items()
        if count == times
    )
