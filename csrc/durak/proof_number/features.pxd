# What a forecast is made from: a position between bouts, as a list of rows of weights.
#
# No row belongs to a rank or a plain suit, only to how a card stands among those still in play, so one network serves
# both decks. A change here needs new weights, from training/forecast.

from libc.stdint cimport int16_t

from bits cimport bit_count, lowest_bit, map_bits
from durak.core.cards cimport DECK, RANKS, TRUMPS, WHOLE_SUIT, Cards, of_ranks, only, outranked_by, ranks_in, whole_suit
from durak.core.rules cimport FULL_HAND, Hands, Stock
from durak.throw_in.features cimport rank_count, safe_against, stuck_ranks

cdef extern from "rows.h" nogil:
    enum: WIDTH "SHORT_ROW"
    void sum_short_rows(int16_t* sum, const int16_t** rows, int count)

cdef enum:
    MOST_ROWS = 2 * DECK
    HAND_SIZES = 28
    STOCK_SIZES = 20
    STOCK_DEPTHS = 12
    NEXT_CARDS = 6  # of the stock, whose mates count
    TOP_TRUMPS = 6
    SHARES = 20  # the ways in which two hands and the stock can hold up to three cards

ctypedef int16_t Row[WIDTH]

# An index that comes first is the side, attacker or defender, or else the depth in the stock. Then [2] is "a trump?".
cdef struct Features:
    # The rival's cards above it, and below; own ones above?; the stock's above; any below?; has the rival a mate?
    Row card[2][2][3][3][2][3][2][2]
    Row held[2][HAND_SIZES][2]  # here and below, a last [2] is "is there a stock?"
    Row rank[SHARES][4][3][3]  # its plain cards; who has its trump; for each side, how hard its best card is to beat
    Row trumps[2 << TOP_TRUMPS][2]  # who holds each of the highest
    Row ranks[RANKS + 1][RANKS + 1][2]
    Row stuck_ranks[6][6][2]
    Row stock[STOCK_SIZES][3][3]  # each side's cards beyond a full hand
    Row stock_card[STOCK_DEPTHS][2][4][2]  # the cards above it; is it the last?
    Row stock_mates[NEXT_CARDS][2][2][2][2]  # in each hand; among the three cards that follow it

cdef struct Rows:
    int count
    const int16_t* rows[MOST_ROWS]


cdef inline void note(Rows* found, const int16_t* row) noexcept nogil:
    found.rows[found.count] = row
    found.count += 1


cdef inline int has(Cards cards, int card) noexcept nogil:
    return cards >> card & 1


cdef inline Cards outranking(Cards hand) noexcept nogil:
    """The cards above the hand's lowest of their suit."""
    cdef Cards above = hand << 1 & of_ranks(WHOLE_SUIT << 1 & WHOLE_SUIT)
    above |= above << 1 & of_ranks(WHOLE_SUIT << 1 & WHOLE_SUIT)
    above |= above << 2 & of_ranks(WHOLE_SUIT << 2 & WHOLE_SUIT)
    return above | above << 4 & of_ranks(WHOLE_SUIT << 4 & WHOLE_SUIT)


cdef inline void describe(const Features* features, const Stock* stock, Hands hands, Rows* found) noexcept nogil:
    cdef Cards attacker = hands.attacker, defender = hands.defender, undrawn = stock.undrawn[hands.left]
    found.count = 0
    note_hand(features, found, 0, attacker, defender, undrawn)
    note_hand(features, found, 1, defender, attacker, undrawn)
    note_ranks(features, found, attacker, defender, undrawn)
    note_trumps(features, found, attacker, defender, undrawn)
    if hands.left:
        note_stock(features, found, attacker, defender, stock, hands.left)


cdef inline void note_hand(
    const Features* features, Rows* found, int side, Cards hand, Cards rival, Cards undrawn
) noexcept nogil:
    cdef Cards under_rival = outranked_by(rival), under_two = outranked_by(rival & under_rival)
    cdef Cards over_rival = outranking(rival), over_two = outranking(rival & over_rival)
    cdef Cards under_stock = outranked_by(undrawn), under_two_in_stock = outranked_by(undrawn & under_stock)
    cdef Cards under_own = outranked_by(hand), over_stock = outranking(undrawn), mated = of_ranks(ranks_in(rival))
    cdef int card
    note(found, features.held[side][min(bit_count(hand), HAND_SIZES - 1)][undrawn != 0])
    while hand:
        card = lowest_bit(hand)
        hand &= hand - 1
        note(found, features.card[side][has(whole_suit(TRUMPS), card)][has(under_rival, card) + has(under_two, card)]
             [has(over_rival, card) + has(over_two, card)][has(under_own, card)]
             [has(under_stock, card) + has(under_two_in_stock, card)][has(over_stock, card)][has(mated, card)])


cdef inline void note_ranks(
    const Features* features, Rows* found, Cards attacker, Cards defender, Cards undrawn
) noexcept nogil:
    cdef Cards plain, ranks = ranks_in(attacker | defender)
    cdef Cards attackers_top = ranks_in(attacker & ~outranked_by(defender))
    cdef Cards defenders_top = ranks_in(defender & ~outranked_by(attacker))
    cdef Cards attackers_awkward = ranks_in(attacker & ~outranked_by(safe_against(defender, attacker)))
    cdef Cards defenders_awkward = ranks_in(defender & ~outranked_by(safe_against(attacker, defender)))
    cdef int rank, trump, held, in_play, shares
    note(found, features.ranks[rank_count(attacker)][rank_count(defender)][undrawn != 0])
    note(found, features.stuck_ranks[min(stuck_ranks(attacker, defender), 5)][min(stuck_ranks(defender, attacker), 5)]
         [undrawn != 0])
    while ranks:
        rank = lowest_bit(ranks)
        ranks &= ranks - 1
        trump = TRUMPS * RANKS + rank
        plain = of_ranks(only(rank)) ^ only(trump)
        held = bit_count((attacker | defender) & plain)
        in_play = held + bit_count(undrawn & plain)
        shares = in_play * (in_play + 1) * (in_play + 2) // 6 + held * (held + 1) // 2 + bit_count(attacker & plain)
        note(found, features.rank[shares][has(attacker | undrawn, trump) + 2 * has(defender | undrawn, trump)]
             [has(attackers_top, rank) + has(attackers_awkward, rank)]
             [has(defenders_top, rank) + has(defenders_awkward, rank)])


cdef inline void note_trumps(
    const Features* features, Rows* found, Cards attacker, Cards defender, Cards undrawn
) noexcept nogil:
    """A bit for each trump that is held, set if it is the attacker's, below a bit that marks how many there are."""
    cdef Cards trumps = (attacker | defender) & whole_suit(TRUMPS)
    cdef int count = bit_count(trumps)
    cdef Cards owners = map_bits(attacker, trumps, WHOLE_SUIT) | only(count)
    note(found, features.trumps[owners >> max(0, count - TOP_TRUMPS)][undrawn != 0])


cdef inline void note_stock(
    const Features* features, Rows* found, Cards attacker, Cards defender, const Stock* stock, int left
) noexcept nogil:
    cdef Cards following, in_play = attacker | defender | stock.undrawn[left]
    cdef Cards under_one = outranked_by(in_play), under_two = outranked_by(in_play & under_one)
    cdef Cards under_three = outranked_by(in_play & under_two)
    cdef Cards attackers_ranks = of_ranks(ranks_in(attacker)), defenders_ranks = of_ranks(ranks_in(defender))
    cdef int depth, below, card, is_trump
    note(found, features.stock[min(left, STOCK_SIZES - 1)][surplus_of(attacker)][surplus_of(defender)])
    for depth in range(left):
        below = left - 1 - depth
        card = lowest_bit(stock.undrawn[below + 1] ^ stock.undrawn[below])
        is_trump = has(whole_suit(TRUMPS), card)
        note(found, features.stock_card[min(depth, STOCK_DEPTHS - 1)][is_trump]
             [has(under_one, card) + has(under_two, card) + has(under_three, card)][below == 0])
        if depth < NEXT_CARDS:
            following = of_ranks(ranks_in(stock.undrawn[below] ^ stock.undrawn[max(0, below - 3)]))
            note(found, features.stock_mates[depth][is_trump][has(attackers_ranks, card)][has(defenders_ranks, card)]
                 [has(following, card)])


cdef inline int surplus_of(Cards hand) noexcept nogil:
    return max(0, min(bit_count(hand) - FULL_HAND, 2))
