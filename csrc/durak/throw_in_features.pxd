# What the move order looks at: small counts that describe a bout, and a card that might be played in it.
# They only guide the search, so they may be rough: jokers are all but ignored.
#
# A change here needs new weights, from bench/throw_in_order.

from libc.stdint cimport int16_t

from bits cimport bit_count
from durak.cards cimport RANKS, TRUMPS, Cards, of_ranks, only, outranked_by, ranks_in, whole_suit
from durak.rules cimport beatable_by, beaters, draw_up
from durak.search cimport Search
from durak.throw_in_bout cimport Bout, answered

cdef enum:
    BOUT_FEATURES = 20
    STOCK_FEATURES = 8
    ATTACK_FEATURES = 18
    ANSWER_FEATURES = 12
    STRENGTH_FEATURES = 11
    HORIZON = 8  # no deeper stock can be solved in bulk, so the weights know of none


cdef inline int trump_count(Cards cards) noexcept nogil:
    return bit_count(cards & whole_suit(TRUMPS))


cdef inline int rank_count(Cards cards) noexcept nogil:
    return bit_count(ranks_in(cards))


cdef inline Cards safe_against(Cards hand, Cards rival) noexcept nogil:
    """The cards that would put no rank of the rival's on the table."""
    return hand & ~of_ranks(ranks_in(rival))


cdef inline int stuck_ranks(Cards hand, Cards rival) noexcept nogil:
    """How many of the hand's ranks have no card that the rival would have to take."""
    return rank_count(hand) - rank_count(hand & ~beatable_by(rival))


cdef inline Cards upcoming(const Search* search, int left) noexcept nogil:
    return search.undrawn[left] ^ search.undrawn[max(0, left - HORIZON)]


cdef inline void describe_bout(const Bout* bout, int16_t* out) noexcept nogil:
    cdef Cards attacker = bout.attacker, defender = bout.defender
    cdef Cards addable = bout.playable if bout.table else 0
    out[0] = 1
    out[1] = bit_count(attacker)
    out[2] = bit_count(defender)
    out[3] = rank_count(attacker ^ addable)
    out[4] = rank_count(defender)
    out[5] = trump_count(attacker)
    out[6] = trump_count(defender)
    out[7] = stuck_ranks(attacker, defender | bout.table)
    out[8] = stuck_ranks(defender, attacker)
    out[9] = bit_count(attacker & ~beatable_by(safe_against(defender, attacker)))
    out[10] = bit_count(defender & ~beatable_by(safe_against(attacker, defender)))
    out[11] = bit_count(attacker & ~outranked_by(defender))
    out[12] = bit_count(defender & ~outranked_by(attacker))
    out[13] = bit_count(ranks_in(attacker) & ranks_in(defender))
    out[14] = trump_count(bout.table)
    out[15] = bit_count(bout.table)
    out[16] = trump_count(addable)
    out[17] = bit_count(addable & ~outranked_by(defender))
    out[18] = rank_count(defender) <= 1
    out[19] = rank_count(attacker ^ addable) <= 1


cdef inline void describe_stock(const Search* search, const Bout* bout, int16_t* out) noexcept nogil:
    """A stock that is not empty, and what each player would draw from it if the bout ended now."""
    cdef Cards attacker = bout.attacker, defender = bout.defender
    cdef int left_for_defender = draw_up(&search.stock, bout.left, &attacker)
    draw_up(&search.stock, left_for_defender, &defender)
    out[0] = 1
    out[1] = min(bout.left, <int>HORIZON)
    out[2] = trump_count(upcoming(search, bout.left))
    out[3] = trump_count(attacker ^ bout.attacker)
    out[4] = trump_count(defender ^ bout.defender)
    out[5] = rank_count(attacker) - rank_count(bout.attacker)
    out[6] = left_for_defender == 0
    out[7] = search.stock.cards[0] % RANKS


cdef inline void describe_strength(const Search* search, const Bout* bout, int16_t* out) noexcept nogil:
    """What it takes besides to judge a position between bouts."""
    describe_hand(bout.attacker, bout.defender, out)
    describe_hand(bout.defender, bout.attacker, out + 5)
    out[10] = trump_count(search.undrawn[bout.left] ^ search.undrawn[max(0, bout.left - 2)])


cdef inline void describe_hand(Cards hand, Cards rival, int16_t* out) noexcept nogil:
    cdef Cards trumps = hand & whole_suit(TRUMPS), plain = hand ^ trumps
    cdef Cards queens_and_up = of_ranks(0b111000000)
    out[0] = bit_count(trumps & ~outranked_by(rival))
    out[1] = bit_count(ranks_in(trumps) & ranks_in(plain))
    out[2] = bit_count(plain & queens_and_up)
    out[3] = bit_count(trumps & queens_and_up)
    out[4] = rank_count(hand & ~outranked_by(rival))


cdef inline void describe_attack(const Search* search, const Bout* bout, int card, int16_t* out) noexcept nogil:
    cdef Cards rest = bout.attacker ^ only(card), defender = bout.defender
    cdef Cards suit = whole_suit(card // RANKS), rank = of_ranks(only(card % RANKS))
    cdef Cards lower = suit & only(card) - 1
    cdef Cards answers = defender & beaters(card)
    cdef Cards safe_answers = safe_against(answers, bout.attacker)
    cdef Cards unmatched = bout.attacker & ~outranked_by(defender)
    cdef Cards addable = bout.playable if bout.table else 0
    out[0] = trump_count(only(card))
    out[1] = rank_count(rest & ~rank & ~addable) <= 1
    out[2] = not safe_answers
    out[3] = not answers
    out[4] = trump_count(rest & rank)
    out[5] = bit_count(rest & rank) - trump_count(rest & rank)
    out[6] = not rest & rank
    out[7] = bit_count(rest & suit & ~lower)
    out[8] = bit_count(rest & lower)
    out[9] = bit_count(unmatched & lower)
    out[10] = bit_count(unmatched & rest & rank)
    out[11] = bit_count(ranks_in(bout.attacker) & only(card % RANKS) - 1)
    out[12] = bit_count(defender & rank)
    out[13] = trump_count(defender & rank)
    out[14] = bit_count(safe_answers & suit)
    out[15] = not answers & suit
    out[16] = bit_count(defender & lower & ~outranked_by(rest))
    out[17] = bit_count(upcoming(search, bout.left) & rank)


cdef inline void describe_answer(const Bout* bout, int card, int16_t* out) noexcept nogil:
    cdef Cards attacker = bout.attacker, rest = bout.defender ^ only(card)
    cdef Cards suit = whole_suit(card // RANKS), rank = of_ranks(only(card % RANKS))
    cdef Cards addable = answered(bout, card).playable
    cdef Cards invited = addable ^ bout.playable
    out[0] = trump_count(only(card))
    out[1] = bit_count(rest & rank & ~outranked_by(attacker))
    out[2] = invited != 0
    out[3] = bit_count(addable & ~outranked_by(rest))
    out[4] = bit_count(invited) - trump_count(invited)
    out[5] = trump_count(rest & rank)
    out[6] = bit_count(rest & rank)
    out[7] = stuck_ranks(rest, attacker)
    out[8] = bit_count(addable & ~beatable_by(safe_against(rest, attacker ^ addable)))
    out[9] = bit_count(attacker & suit & ~(only(card) - 1))
    out[10] = bit_count(rest & suit)
    out[11] = card % RANKS
