# All that the search for one-card bouts needs at a node, behind one pointer.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from bits cimport Vector
from durak.core.cards cimport DECK, PLAIN_JOKER, WHOLE_SUIT, Cards
from durak.core.rules cimport MOVES
from durak.core.search cimport Search

cdef enum:
    CACHE_BITS = 15
    CACHE_WORDS = 1 << CACHE_BITS
    LISTED_STORES = 1 << 9
    SUIT_STATES = 19683  # three to the ninth: each place of a suit is the attacker's, the defender's or neither's
    REFILL_KINDS = 10
    HAND_SIZES = 12
    BALANCES = 10

cdef struct Walk:
    Search search
    bint last_attacker_wins_draw
    bint is_filled

    # By move. They never change.
    Cards beaters[PLAIN_JOKER]
    Cards below[MOVES]  # in the move's own suit, like the next
    Cards above[MOVES]
    uint8_t suit[MOVES]  # SUITS, for a move that has none

    # For move_ordering.pxd.
    const Vector* weights
    uint16_t in_base_three[WHOLE_SUIT + 1]
    uint8_t patterns[SUIT_STATES]
    uint8_t balances[HAND_SIZES * HAND_SIZES]
    signed char history[DECK + 1][REFILL_KINDS]  # by the cards left in the stock, like the next
    Vector prospects[DECK + 1][2 * BALANCES]

    # For transpositions.pxd.
    uint64_t stores
    uint16_t stored_at[LISTED_STORES]
    uint64_t cache[CACHE_WORDS]
