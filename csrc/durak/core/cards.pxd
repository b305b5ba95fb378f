# Sets of cards, as 38 bits numbered relative to the trump, so that no rule needs to ask which suit that is:
#
#   bit   37      36      35 .. 27   26 .. 18          17 .. 9   8 .. 0
#         trump   plain   trumps     the other suit    the two suits of the
#         joker   joker   A .. 6     of their colour   plain joker's colour

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards

cdef enum:
    RANKS = 9
    SUITS = 4
    TRUMPS = 3  # the suit
    PLAIN_JOKER = 36
    TRUMP_JOKER = 37
    DECK = 38
    WHOLE_SUIT = (1 << RANKS) - 1
    SIXES = 1 | 1 << RANKS | 1 << 2 * RANKS | 1 << 3 * RANKS


cdef inline Cards only(int card) noexcept nogil:
    return <Cards>1 << card


cdef inline Cards lowest_of(Cards cards) noexcept nogil:
    return cards & -cards


cdef inline Cards jokers() noexcept nogil:
    return only(PLAIN_JOKER) | only(TRUMP_JOKER)


cdef inline Cards whole_suit(int suit) noexcept nogil:
    return <Cards>WHOLE_SUIT << RANKS * suit


cdef inline Cards ranks_in(Cards cards) noexcept nogil:
    """The ranks that occur, as nine bits. A joker has none."""
    cards &= ~jokers()
    cards |= cards >> 2 * RANKS
    return (cards | cards >> RANKS) & WHOLE_SUIT


cdef inline Cards of_ranks(Cards ranks) noexcept nogil:
    """All four cards of each of the ranks."""
    return ranks * SIXES


cdef inline int most_of_a_rank(Cards cards) noexcept nogil:
    """Jokers aside. Each set below is of ranks."""
    cdef Cards a = cards & WHOLE_SUIT, b = cards >> RANKS & WHOLE_SUIT
    cdef Cards c = cards >> 2 * RANKS & WHOLE_SUIT, d = cards >> 3 * RANKS & WHOLE_SUIT
    cdef Cards in_both_halves = (a | b) & (c | d), in_a_whole_half = a & b | c & d
    return (
        (a | b | c | d != 0) + (in_both_halves | in_a_whole_half != 0) + (in_both_halves & in_a_whole_half != 0)
        + (a & b & c & d != 0))


cdef inline Cards outranked_by(Cards hand) noexcept nogil:
    """The cards below the hand's highest of their suit. The masks keep each shift from crossing into another suit."""
    cdef Cards below = hand >> 1 & of_ranks(WHOLE_SUIT >> 1)
    below |= below >> 1 & of_ranks(WHOLE_SUIT >> 1)
    below |= below >> 2 & of_ranks(WHOLE_SUIT >> 2)
    return below | below >> 4 & of_ranks(WHOLE_SUIT >> 4)


cdef inline int renumbered(int card, int trump) noexcept nogil:
    """Convert a card's public number to its number here, or back: the mapping is its own inverse.

    Public numbers run through hearts, diamonds, clubs and spades, then the red joker and the black.
    """
    if card >= PLAIN_JOKER:
        return card ^ (trump < 2)
    return (card // RANKS ^ trump ^ TRUMPS) * RANKS + card % RANKS
