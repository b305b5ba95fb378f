# What the move order looks at: small counts that describe a bout, and a card that might be played in it.
# They only guide the search, so they may be rough: jokers are all but ignored.
#
# A change here needs new weights, from training/throw_in_order.

from libc.stdint cimport int16_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport RANKS, TRUMPS, Cards, of_ranks, only, outranked_by, ranks_in, whole_suit
from durak.core.rules cimport beatable_by, beaters, draw_up, transfers
from durak.core.search cimport Search
from durak.throw_in cimport feature_names as feature
from durak.throw_in.bout cimport Bout, answered

cdef enum:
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


cdef inline Cards upcoming(const Search* search, int left, int count) noexcept nogil:
    return search.stock.undrawn[left] ^ search.stock.undrawn[max(0, left - count)]


cdef inline void describe_bout(const Bout* bout, int16_t* out) noexcept nogil:
    cdef Cards attacker = bout.attacker, defender = bout.defender
    cdef Cards addable = bout.playable if bout.table else 0
    out[feature.BIAS] = 1
    out[feature.ATTACKER_CARDS] = bit_count(attacker)
    out[feature.DEFENDER_CARDS] = bit_count(defender)
    out[feature.ATTACKER_RANKS_OFF_TABLE] = rank_count(attacker ^ addable)
    out[feature.DEFENDER_RANKS] = rank_count(defender)
    out[feature.ATTACKER_TRUMPS] = trump_count(attacker)
    out[feature.DEFENDER_TRUMPS] = trump_count(defender)
    out[feature.ATTACKER_STUCK_RANKS] = stuck_ranks(attacker, defender | bout.table)
    out[feature.DEFENDER_STUCK_RANKS] = stuck_ranks(defender, attacker)
    out[feature.ATTACKER_NOT_SAFELY_BEATEN] = bit_count(attacker & ~beatable_by(safe_against(defender, attacker)))
    out[feature.DEFENDER_NOT_SAFELY_BEATEN] = bit_count(defender & ~beatable_by(safe_against(attacker, defender)))
    out[feature.ATTACKER_TOP_CARDS] = bit_count(attacker & ~outranked_by(defender))
    out[feature.DEFENDER_TOP_CARDS] = bit_count(defender & ~outranked_by(attacker))
    out[feature.SHARED_RANKS] = bit_count(ranks_in(attacker) & ranks_in(defender))
    out[feature.TABLE_TRUMPS] = trump_count(bout.table)
    out[feature.TABLE_CARDS] = bit_count(bout.table)
    out[feature.ADDABLE_TRUMPS] = trump_count(addable)
    out[feature.ADDABLE_TOP_CARDS] = bit_count(addable & ~outranked_by(defender))
    out[feature.DEFENDER_ON_LAST_RANK] = rank_count(defender) <= 1
    out[feature.ATTACKER_ON_LAST_RANK] = rank_count(attacker ^ addable) <= 1


cdef inline void describe_stock(const Search* search, const Bout* bout, int16_t* out) noexcept nogil:
    """A stock that is not empty, and what each player would draw from it if the bout ended now."""
    cdef Cards attacker = bout.attacker, defender = bout.defender
    cdef Py_ssize_t left = bout.left
    draw_up(&search.stock, &left, &attacker)
    out[feature.ATTACKER_EMPTIES_STOCK] = left == 0
    draw_up(&search.stock, &left, &defender)
    out[feature.HAS_STOCK] = 1
    out[feature.STOCK_CARDS] = min(bout.left, <int>HORIZON)
    out[feature.UPCOMING_TRUMPS] = trump_count(upcoming(search, bout.left, HORIZON))
    out[feature.ATTACKER_DRAWS_TRUMPS] = trump_count(attacker ^ bout.attacker)
    out[feature.DEFENDER_DRAWS_TRUMPS] = trump_count(defender ^ bout.defender)
    out[feature.ATTACKER_DRAWS_RANKS] = rank_count(attacker) - rank_count(bout.attacker)
    out[feature.BOTTOM_RANK] = lowest_bit(search.stock.undrawn[1]) % RANKS


cdef inline void describe_attack(const Search* search, const Bout* bout, int card, int16_t* out) noexcept nogil:
    cdef Cards rest = bout.attacker ^ only(card), defender = bout.defender
    cdef Cards suit = whole_suit(card // RANKS), rank = of_ranks(only(card % RANKS))
    cdef Cards lower = suit & only(card) - 1
    cdef Cards answers = defender & beaters(card)
    cdef Cards safe_answers = safe_against(answers, bout.attacker)
    cdef Cards unmatched = bout.attacker & ~outranked_by(defender)
    cdef Cards addable = bout.playable if bout.table else 0
    out[feature.ATTACK_IS_TRUMP] = trump_count(only(card))
    out[feature.LEAVES_ONE_RANK] = rank_count(rest & ~rank & ~addable) <= 1
    out[feature.NO_SAFE_ANSWER] = not safe_answers
    out[feature.NO_ANSWER] = not answers
    out[feature.OWN_TRUMP_MATE] = trump_count(rest & rank)
    out[feature.OWN_PLAIN_MATES] = bit_count(rest & rank) - trump_count(rest & rank)
    out[feature.NO_OWN_MATE] = not rest & rank
    out[feature.OWN_HIGHER_IN_SUIT] = bit_count(rest & suit & ~lower)
    out[feature.OWN_LOWER_IN_SUIT] = bit_count(rest & lower)
    out[feature.OWN_LOWER_TOP_CARDS] = bit_count(unmatched & lower)
    out[feature.OWN_TOP_MATES] = bit_count(unmatched & rest & rank)
    out[feature.OWN_LOWER_RANKS] = bit_count(ranks_in(bout.attacker) & only(card % RANKS) - 1)
    out[feature.RIVAL_MATES] = bit_count(defender & rank)
    out[feature.RIVAL_TRUMP_MATE] = trump_count(defender & rank)
    out[feature.SAFE_ANSWERS_IN_SUIT] = bit_count(safe_answers & suit)
    out[feature.NO_ANSWER_IN_SUIT] = not answers & suit
    out[feature.RIVAL_LOWER_TOP_CARDS] = bit_count(defender & lower & ~outranked_by(rest))
    out[feature.UPCOMING_MATES] = bit_count(upcoming(search, bout.left, HORIZON) & rank)


cdef inline void describe_answer(const Bout* bout, int card, int16_t* out) noexcept nogil:
    cdef Cards attacker = bout.attacker, rest = bout.defender ^ only(card)
    cdef Cards suit = whole_suit(card // RANKS), rank = of_ranks(only(card % RANKS))
    cdef Cards addable = answered(bout, card).playable
    cdef Cards invited = addable ^ bout.playable
    out[feature.ANSWER_IS_TRUMP] = trump_count(only(card))
    out[feature.KEPT_TOP_MATES] = bit_count(rest & rank & ~outranked_by(attacker))
    out[feature.INVITES_THROW_INS] = invited != 0
    out[feature.TOP_THROW_INS] = bit_count(addable & ~outranked_by(rest))
    out[feature.INVITED_PLAIN_CARDS] = bit_count(invited) - trump_count(invited)
    out[feature.KEPT_TRUMP_MATE] = trump_count(rest & rank)
    out[feature.KEPT_MATES] = bit_count(rest & rank)
    out[feature.KEPT_STUCK_RANKS] = stuck_ranks(rest, attacker)
    out[feature.THROW_INS_NOT_SAFELY_BEATEN] = bit_count(addable & ~beatable_by(safe_against(rest, attacker ^ addable)))
    out[feature.RIVAL_HIGHER_IN_SUIT] = bit_count(attacker & suit & ~(only(card) - 1))
    out[feature.KEPT_IN_SUIT] = bit_count(rest & suit)
    out[feature.ANSWER_RANK] = card % RANKS


cdef inline void describe_transfer(const Search* search, const Bout* bout, int card, int16_t* out) noexcept nogil:
    cdef Cards rest = bout.defender ^ only(card), table = bout.table | only(card)
    cdef Cards rank = of_ranks(only(card % RANKS))
    out[feature.IS_TRANSFER] = 1
    out[feature.TRANSFER_IS_TRUMP] = trump_count(only(card))
    out[feature.UNBEATABLE_BY_RIVAL] = bit_count(table & ~beatable_by(bout.attacker))
    out[feature.RIVAL_CAN_RETURN] = transfers(search.rules, rest, bout.attacker, table) != 0
    out[feature.MATES_TO_ADD] = bit_count(rest & rank)
    out[feature.RANKS_AFTER_TRANSFER] = rank_count(rest & ~rank)
