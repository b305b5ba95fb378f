"""What a network takes: for each game, a few planes with a number for each card."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycards.durak.arrays import layout
from pycards.durak.arrays.blocks import Int8s, checked_shape, integers, one_for_each, slices
from pycards.durak.arrays.rows import encode
from pycards.durak.arrays.stepping import to_move
from pycards.durak.cards import CARDS
from pycards.durak.notation import RANKS
from pycards.durak.rules import DURNIUS, Rules, checked, deck_of
from pycards.durak.view import View, stand_in
from pycards.errors import InputError

PLANES = (
    *("hand", "rival", "stock", "unseen", "discarded", "unbeaten", "beaten", "defences", "trumps"),
    *("rival_size", "stock_size", "attacking", "taking", "adding"),
)
SHAPE = (len(PLANES), len(CARDS))

_SUITS = np.arange(len(CARDS)) // RANKS


def planes(states: ArrayLike, rules: Rules | str, seats: ArrayLike | None = None, *, hidden: bool = False) -> Int8s:
    """Each game from a seat, by default the one to move: a row for each of `PLANES`, and a column for each card.

    `seats` is one seat, or one for each game. With `hidden`, the planes hold only what that seat knows.
    """
    states, rules = checked_shape(states), checked(rules)
    movers = to_move(states, rules)  # which checks the rows too
    seats = movers if seats is None else integers(seats, "seats")
    seats = one_for_each(seats if seats.ndim else seats.repeat(len(states)), "seats", states)
    if (wrong := np.flatnonzero((seats != 0) & (seats != 1))).size:
        raise InputError(f"row {wrong[0]}: the seat must be 0 or 1, not {seats[wrong[0]]}")
    out = np.empty((len(states), *SHAPE), np.int8)
    for where in slices(len(states)):
        rows, seat = states[where].astype(np.int8), seats[where, None].astype(np.int8)
        unseen = _unseen(rows[:, : len(CARDS)], seat) & bool(hidden)
        _fill(out[where], rows, seat, unseen, rules)
    return out


def view_planes(views: Iterable[View]) -> Int8s:
    """The same planes from what a player is given, so that a network can be one."""
    views = list(views)
    stand_ins = [stand_in(view) for view in views]
    unseen = np.zeros((len(views), len(CARDS)), np.bool_)
    for row, (_, cards) in enumerate(stand_ins):
        unseen[row, list(cards)] = True
    rows = encode(position for position, _ in stand_ins)
    seat = np.array([view.seat for view in views], np.int8)[:, None]
    out = np.empty((len(views), *SHAPE), np.int8)
    _fill(out, rows, seat, unseen, views[0].rules if views else DURNIUS)
    return out


def _unseen(places: Int8s, seat: Int8s) -> NDArray[np.bool_]:
    face_down = places > layout.IN_STOCK
    unseen = face_down | (places == layout.IN_HAND + 1 - seat)
    # Counting places them all if they can only be in the rival's hand, or if there is just one.
    is_open = ~face_down.any(1, keepdims=True) | (unseen.sum(1, keepdims=True) == 1)
    return np.where(is_open, False, unseen)


def _fill(out: Int8s, rows: Int8s, seat: Int8s, unseen: NDArray[np.bool_], rules: Rules) -> None:
    places = rows[:, : len(CARDS)]
    known = np.where(unseen, -1, places)
    in_deck = np.zeros(len(CARDS), np.bool_)
    in_deck[list(deck_of(rules))] = True

    attacks = (places >= layout.AS_ATTACK) & (places < layout.AS_DEFENCE)
    defences = (places >= layout.AS_DEFENCE) & (places < layout.IN_STOCK)
    turn_to_be_beaten = places - layout.AS_ATTACK - _count(defences) + 1
    stock_size = _count(places >= layout.IN_STOCK)
    values = {
        "hand": _held(known, seat),
        "rival": _held(known, 1 - seat),
        "stock": (known >= layout.IN_STOCK) * (layout.IN_STOCK + stock_size - known),
        "unseen": unseen,
        "discarded": (known == layout.GONE) & in_deck,
        "unbeaten": attacks * np.maximum(turn_to_be_beaten, 0),
        "beaten": attacks & (turn_to_be_beaten <= 0),
        "defences": defences,
        "trumps": rows[:, [layout.TRUMP]] == _SUITS,
        "rival_size": _count(_held(places, 1 - seat)),
        "stock_size": stock_size,
        "attacking": rows[:, [layout.ATTACKER]] == seat,
        "taking": rows[:, [layout.TAKING]],
        "adding": rows[:, [layout.ADDING]],
    }
    for index, name in enumerate(PLANES):
        out[:, index] = values[name]


def _held(places: Int8s, seat: Int8s) -> NDArray[np.bool_]:
    return np.asarray((places == layout.IN_HAND + seat) | (places == layout.SEEN_IN_HAND + seat))


def _count(cards: NDArray[np.bool_]) -> Int8s:
    return np.asarray(cards.sum(1, np.int8, keepdims=True))
