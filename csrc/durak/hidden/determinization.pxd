# Determinization: deals the unseen cards afresh, giving the other player more often those that he is likely to hold.

from libc.stdint cimport uint8_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport DECK, Cards, only
from durak.core.state cimport State
from durak.core.chance cimport Chance, random_fraction, shuffle
from durak.hidden.policy cimport PolicyNetwork, score_holding, take_in
from durak.hidden.network cimport Option, Situation, exponential
from durak.hidden.sight cimport Deal, Sight, look

# Where a defender must beat, a card that he lacked at a take can only be one of those that he has drawn since. Each
# card has so many places in his hand, and they are listed with the fewest first. A hand is then possible if its first
# card has a place, its second has two, and so on.
cdef struct Unseen:
    Cards set
    int count
    int held  # by the other player
    uint8_t cards[DECK]
    uint8_t places[DECK]

# A possible hand's chance is in proportion to the product of its cards' odds.
cdef struct Beliefs:
    const Unseen* unseen
    bint is_blind  # no player has such a view, as when it leaves out discards, so the policy is no guide
    double ways[DECK + 1][DECK + 1]  # the sum of those products, over the hands of [j] among the first [i] cards


cdef inline void form_beliefs(
    const PolicyNetwork* policy, const Deal* deal, const Unseen* unseen, Beliefs* beliefs
) noexcept nogil:
    cdef Sight sight
    cdef Situation situation
    cdef Option option
    cdef double odds[DECK]
    cdef int i
    look(deal, &sight)
    take_in(policy, &sight, &situation)
    beliefs.is_blind = unseen.count > 0 and sight.unseen != unseen.set
    for i in range(unseen.count):
        odds[i] = 1 if beliefs.is_blind else exponential(
            score_holding(policy, &sight, &situation, unseen.cards[i], &option))
    count_ways(unseen, odds, beliefs)


cdef inline void count_ways(const Unseen* unseen, const double* odds, Beliefs* beliefs) noexcept nogil:
    cdef int i, held
    beliefs.unseen = unseen
    for held in range(unseen.held + 1):
        beliefs.ways[0][held] = held == 0
    for i in range(unseen.count):
        for held in range(unseen.held + 1):
            beliefs.ways[i + 1][held] = beliefs.ways[i][held]
            if 0 < held <= unseen.places[i]:
                beliefs.ways[i + 1][held] += odds[i] * beliefs.ways[i][held - 1]


cdef inline Cards deal_hand(const Beliefs* beliefs, Chance* chance) noexcept nogil:
    """The other player's share of the unseen cards."""
    cdef Cards hand = 0
    cdef int i, wanted = beliefs.unseen.held
    for i in reversed(range(beliefs.unseen.count)):
        if random_fraction(chance) * beliefs.ways[i + 1][wanted] >= beliefs.ways[i][wanted]:
            hand |= only(beliefs.unseen.cards[i])
            wanted -= 1
    return hand


cdef inline void determinize(const Beliefs* beliefs, State* state, int rival, Chance* chance) noexcept nogil:
    give_hand(beliefs.unseen, deal_hand(beliefs, chance), state, rival, chance)


cdef inline void give_hand(const Unseen* unseen, Cards hand, State* state, int rival, Chance* chance) noexcept nogil:
    """The other unseen cards are shuffled into the stock. Those for which it has no place are taken as discarded."""
    cdef Cards* other = &state.hands.attacker if rival == state.attacking_seat else &state.hands.defender
    cdef uint8_t rest[DECK]
    cdef int i, dealt = 0
    other[0] = other[0] & ~unseen.set | hand
    shuffle(chance, rest, list_cards(unseen.set ^ hand, rest))
    for i in range(state.hands.left):
        if unseen.set & only(state.stock[i]):
            state.stock[i] = rest[dealt]
            dealt += 1


cdef inline int list_cards(Cards cards, uint8_t* listed) noexcept nogil:
    cdef int i, count = bit_count(cards)
    for i in range(count):
        listed[i] = lowest_bit(cards)
        cards &= cards - 1
    return count
