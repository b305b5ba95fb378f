"""A view's text: the line format, with `?` for each unseen card and fields for the discards and the seat."""

from typing import NamedTuple

from pycards.durak.files.bout_fields import BOUT_FIELDS, Bout, bout_fields, bout_in, named_fields, seat_in
from pycards.durak.files.formats import joined_fields, split_fields
from pycards.durak.files.notation import ENGLISH, Notation
from pycards.durak.files.words import parse_cards, parse_trump
from pycards.durak.kernel import Game
from pycards.errors import InputError

UNSEEN = len(ENGLISH.names)
"""The number that stands for a `?`. It sorts after every card."""


class Sight(NamedTuple):
    """What a view lists, by the kernel's numbers."""

    trump: int
    hands: tuple[bytes, bytes]
    stock: bytes
    bout: Bout
    discarded: bytes


def parse_sight(text: str, notation: Notation) -> tuple[Sight, int | None]:
    """`text` has been through `text.clean`. The seat is None if the text leaves it to be the one to move."""
    fields = split_fields(text)
    trump = parse_trump(fields[0], notation)
    first, second, stock = [_parse_pile(field, notation) for field in fields[1:4]]
    if any("?" in field for field in fields[4:]):
        raise InputError("'?' stands only in a hand or the stock; leave out discards that you do not know")
    if stock and stock[-1] == UNSEEN:
        raise InputError("the stock's last card lies face up, so it cannot be '?'")
    given = named_fields(fields[4:], (*BOUT_FIELDS, "discarded", "seat"))
    discarded = parse_cards(" ".join(given.get("discarded", [])), notation)

    seats = [seat for seat, hand in enumerate((first, second)) if UNSEEN not in hand]
    if not seats:
        raise InputError("both hands have a '?', but a player sees his own")
    if "seat" in given:
        if (seat := seat_in(given["seat"], "seat")) not in seats:
            raise InputError(f"the view is that of seat {seat + 1}, so that hand cannot have a '?'")
        seats = [seat]
    sight = Sight(trump, (first, second), stock, bout_in(given, notation), discarded)
    return sight, seats[0] if len(seats) == 1 else None


def sight_text(sight: Sight, seat: int, stand_in: Game, notation: Notation) -> str:
    names = (*notation.names, "?")
    piles = [" ".join([names[card] for card in pile]) for pile in (*sight.hands, sight.stock)]
    fields = [notation.suit_names[sight.trump], *piles, *bout_fields(stand_in, notation)]
    is_rival_hidden = UNSEEN in sight.hands[1 - seat]
    # Without a '?' every unlisted card is a discard, as in a position.
    if sight.discarded and (is_rival_hidden or UNSEEN in sight.stock):
        fields.append(f"discarded {notation.spell(sight.discarded)}")
    if not is_rival_hidden and seat != stand_in.to_move:
        fields.append(f"seat {seat + 1}")
    return joined_fields(fields)


def _parse_pile(field: str, notation: Notation) -> bytes:
    return bytes([UNSEEN]).join([parse_cards(cards, notation) for cards in field.split("?")])
