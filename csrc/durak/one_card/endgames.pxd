# The endgame table: a bit for each small position, which is set if its attacker wins. training/endgames fills it.
#
# A position's shape is the length of each suit, and which jokers are in play. Each shape has a row of bits: first one
# for each way to share its cards between the hands, and then the same for each pair of them that may be the stock.

from libc.stdint cimport UINT64_MAX, uint16_t, uint64_t

from bits cimport compile_time_check, highest_bit, lowest_bit, map_bits
from durak.core.cards cimport PLAIN_JOKER, RANKS, SUITS, Cards, only
from durak.core.rules cimport JOKERS, REFILL_EVERY_BOUT, SHORT_DECK, Rules, within
from durak.one_card.node cimport Node, in_play_at

cdef enum:
    ENDGAME_RULES = JOKERS | REFILL_EVERY_BOUT | SHORT_DECK

cdef enum:
    MOST_CARDS = 10
    MOST_CARDS_WITH_STOCK = 8  # so few that one player draws it all, and its order is no matter
    ENDGAME_STOCK = 2
    SHAPES = 4 * 10_000

cdef extern from "durak/weights/endgames.h" nogil:
    const uint16_t ENDGAME_ROWS[SHAPES]  # where each begins in the next
    const uint64_t ENDGAME_BITS[]


cdef inline bint has_endgames(Rules rules, int cards, Py_ssize_t left) noexcept nogil:
    """Whether the table holds the positions after a bout with so many cards in play, and so many of them in the stock.

    A game that was dealt never has an odd number.
    """
    cdef bint is_small = left == ENDGAME_STOCK and cards <= MOST_CARDS_WITH_STOCK if left else cards <= MOST_CARDS
    return within(rules, ENDGAME_RULES) and is_small and cards % 2 == 0


cdef inline size_t shape_of(Cards in_play) noexcept nogil:
    """A digit for the jokers, then one for each suit: how many of its cards are gone."""
    cdef size_t shape = in_play >> PLAIN_JOKER
    cdef int suit
    for suit in range(SUITS):
        shape = 10 * shape + lowest_bit(in_play >> RANKS * suit | only(RANKS))
    return shape


cdef inline size_t place_in_row(Node node) noexcept nogil:
    """Its low bits say which cards of the hands are the attacker's."""
    cdef size_t owners = packed(node.attacker_and_stock, node.attacker_and_stock ^ node.defender_and_stock)
    if not node.left:
        return owners
    cdef Cards stock = packed(node.attacker_and_stock & node.defender_and_stock, in_play_at(node))
    cdef size_t higher = highest_bit(stock), pair = higher * (higher - 1) // 2 + lowest_bit(stock)
    return (1 << MOST_CARDS_WITH_STOCK) + (pair << MOST_CARDS_WITH_STOCK - ENDGAME_STOCK) + owners


cdef inline Cards packed(Cards cards, Cards among) noexcept nogil:
    return map_bits(cards, among, UINT64_MAX)


cdef inline bint wins_endgame(Node node) noexcept nogil:
    compile_time_check(sizeof(ENDGAME_ROWS) == SHAPES * sizeof(uint16_t))
    cdef size_t place = place_in_row(node)
    return ENDGAME_BITS[ENDGAME_ROWS[shape_of(in_play_at(node))] + place // 64] >> place % 64 & 1
