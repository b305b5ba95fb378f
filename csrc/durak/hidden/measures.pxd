# What the features of both networks are made from. None of these tells one plain suit from another, so what is learned
# of one holds for all three. A joker counts as the ace of trumps.

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport PLAIN_JOKER, RANKS, TRUMPS, Cards, of_ranks, only, ranks_in, whole_suit

cdef enum:
    PHASES = 4
    STOCK_SIZES = 25
    HAND_SIZES = 16
    PROSPECTS = 7


cdef inline int phase_of(int left) noexcept nogil:
    return (left > 1) + (left > 5) + (left > 12)


cdef inline bint is_late(int left) noexcept nogil:
    return phase_of(left) < PHASES // 2


cdef inline Cards plain_cards() noexcept nogil:
    return only(TRUMPS * RANKS) - 1


cdef inline bint is_trump(int card) noexcept nogil:
    return card >= TRUMPS * RANKS


cdef inline int rank_of(int card) noexcept nogil:
    return min(card, PLAIN_JOKER - 1) % RANKS


cdef inline int worth_of(int card) noexcept nogil:
    return rank_of(card) + RANKS * is_trump(card)


cdef inline Cards suit_of(int card) noexcept nogil:
    return ~plain_cards() if is_trump(card) else whole_suit(card // RANKS)


cdef inline Cards above(int card) noexcept nogil:
    """In its suit, like the next."""
    return suit_of(card) & ~<Cards>1 << card


cdef inline Cards below(int card) noexcept nogil:
    return suit_of(card) & only(card) - 1


cdef inline Cards cheaper_than(int card) noexcept nogil:
    return plain_cards() | below(card) if is_trump(card) else plain_cards() & of_ranks(only(rank_of(card)) - 1)


cdef inline Cards mates_of(int card) noexcept nogil:
    return of_ranks(only(rank_of(card))) & ~only(card)


cdef inline int prospect_of(int card, Cards hand, Cards other) noexcept nogil:
    """Is it beaten in its suit, by a trump or not at all? Can the hand then throw in on no, some or all replies?"""
    cdef bint is_trumped = not other & above(card)
    cdef Cards replies = other & (~plain_cards() if is_trumped and not is_trump(card) else above(card))
    cdef Cards sequels = replies & of_ranks(ranks_in(hand))
    return 3 * is_trumped + (sequels != 0) + (sequels == replies) if replies else PROSPECTS - 1


cdef inline int counted(Cards cards, int kinds) noexcept nogil:
    """How many there are, as one of so many kinds: the last stands for that many or more."""
    return min(bit_count(cards), kinds - 1)


cdef inline int clipped(int number, int kinds) noexcept nogil:
    return max(0, min(number, kinds - 1))


cdef inline float height_of(Cards cards) noexcept nogil:
    """The sum of the ranks, each from -1 for a six to 1 for an ace."""
    cdef int total = 0
    while cards:
        total += rank_of(lowest_bit(cards)) - RANKS // 2
        cards &= cards - 1
    return <float>total / (RANKS // 2)
