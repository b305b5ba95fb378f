# What both networks are told of the jokers. Other features count one as an ace of trumps, but it cannot be led, so it
# is a burden in a small hand. The plain joker also sets the two suits of its colour apart.

from bits cimport bit_count
from durak.core.cards cimport PLAIN_JOKER, Cards, jokers, only
from durak.core.rules cimport FULL_HAND, beatable_by, leads
from durak.hidden.measures cimport clipped, counted
from durak.hidden.network cimport NarrowRow, Terms, WideRow, note

cdef enum:
    PLACES = 3  # the hand, the other hand, unseen

# A first index of [2] is "the trump joker?".
cdef struct JokerRows:
    WideRow joker[2][PLACES][FULL_HAND]  # the cards that its holder can lead; if it is unseen, the other player
    WideRow of_its_colour[PLACES][4][4]  # in each hand, like the next
    WideRow of_the_trump_colour[PLACES][3][3]

cdef struct JokerUses:
    NarrowRow joker[2][4]  # the cards that the player can lead
    NarrowRow colour[PLACES][2]  # is the card of the plain joker's?


cdef inline int place_of(int card, Cards hand, Cards other) noexcept nogil:
    return 0 if hand & only(card) else 1 if other & only(card) else 2


cdef inline void note_jokers(const JokerRows* rows, Terms* features, Cards hand, Cards other, Cards unseen,
                             int unknown) noexcept nogil:
    """The other hand has `unknown` more cards, which are among the unseen."""
    cdef Cards in_play = hand | other | unseen, colour = beatable_by(only(PLAIN_JOKER))
    cdef int kind, place, to_lead
    for kind in range(2):
        if in_play & only(PLAIN_JOKER + kind):
            place = place_of(PLAIN_JOKER + kind, hand, other)
            to_lead = bit_count(leads(other)) + unknown if place else bit_count(leads(hand))
            note(features, rows.joker[kind][place][clipped(to_lead, FULL_HAND)])
    if in_play & only(PLAIN_JOKER):
        place = place_of(PLAIN_JOKER, hand, other)
        note(features, rows.of_its_colour[place][counted(hand & colour, 4)][counted(other & colour, 4)])
        note(features, rows.of_the_trump_colour[place][counted(leads(hand) & ~colour, 3)]
             [counted(leads(other) & ~colour, 3)])


cdef inline void note_joker_use(const JokerUses* rows, Terms* features, int card, Cards hand, Cards other,
                                Cards unseen) noexcept nogil:
    if only(card) & jokers():
        note(features, rows.joker[card - PLAIN_JOKER][counted(leads(hand), 4)])
    elif (hand | other | unseen) & only(PLAIN_JOKER):
        note(features, rows.colour[place_of(PLAIN_JOKER, hand, other)][beatable_by(only(PLAIN_JOKER)) >> card & 1])
