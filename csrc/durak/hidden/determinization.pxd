# Determinization: deals the unseen cards afresh, giving the other player more often those that he is likely to hold.

from libc.stdint cimport uint8_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport DECK, Cards, only
from durak.core.state cimport State, defender_to_move
from durak.core.chance cimport Chance, random_fraction, shuffle
from durak.hidden.policy cimport PolicyNetwork, score_holding, take_in
from durak.hidden.network cimport Option, Situation, exponential
from durak.hidden.sight cimport Deal, Sight, look

# A hand's chance is in proportion to the product of its cards' odds.
cdef struct Beliefs:
    Cards unseen
    bint is_blind  # no player has such a view, as when it leaves out discards, so the policy is no guide
    int count
    uint8_t cards[DECK]
    double odds[DECK]
    double ways[DECK + 1][DECK + 1]  # the sum of those products, over the hands of [j] among the first [i] cards


cdef inline void form_beliefs(
    const PolicyNetwork* policy, const Deal* deal, Cards unseen, Beliefs* beliefs
) noexcept nogil:
    cdef Sight sight
    cdef Situation situation
    cdef Option option
    cdef int i, held
    look(deal, &sight)
    take_in(policy, &sight, &situation)
    beliefs.unseen, beliefs.count = unseen, bit_count(unseen)
    beliefs.is_blind = sight.unseen != unseen
    for held in range(DECK + 1):
        beliefs.ways[0][held] = held == 0
    for i in range(beliefs.count):
        beliefs.cards[i] = lowest_bit(unseen)
        unseen &= unseen - 1
        beliefs.odds[i] = 1 if beliefs.is_blind else exponential(
            score_holding(policy, &sight, &situation, beliefs.cards[i], &option))
        beliefs.ways[i + 1][0] = 1
        for held in range(1, DECK + 1):
            beliefs.ways[i + 1][held] = beliefs.ways[i][held] + beliefs.odds[i] * beliefs.ways[i][held - 1]


cdef inline void determinize(const Beliefs* beliefs, State* state, Chance* chance) noexcept nogil:
    """Unseen cards for which neither the hand nor the stock has a place are taken as discarded."""
    cdef Cards* other = &state.hands.attacker if defender_to_move(state) else &state.hands.defender
    cdef uint8_t rest[DECK]
    cdef int i, spare = 0, wanted = bit_count(other[0] & beliefs.unseen)
    other[0] &= ~beliefs.unseen
    for i in reversed(range(beliefs.count)):
        if random_fraction(chance) * beliefs.ways[i + 1][wanted] < beliefs.ways[i][wanted]:
            rest[spare] = beliefs.cards[i]
            spare += 1
        else:
            other[0] |= only(beliefs.cards[i])
            wanted -= 1
    shuffle(chance, rest, spare)
    for i in range(state.hands.left):
        if beliefs.unseen & only(state.stock[i]):
            spare -= 1
            state.stock[i] = rest[spare]
