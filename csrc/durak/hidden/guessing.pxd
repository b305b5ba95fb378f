# Deals the unseen cards afresh, giving the other player more often those that he is likely to hold.

from libc.stdint cimport uint8_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport DECK, Cards, only
from durak.core.state cimport State, defender_to_move
from durak.hidden.chance cimport Chance, random_fraction, shuffle
from durak.hidden.instinct cimport Instinct, score_holding, take_in
from durak.hidden.network cimport Option, Situation, exponential
from durak.hidden.sight cimport Deal, Sight, look

# A hand's chance is in proportion to the product of its cards' odds.
cdef struct Guess:
    Cards unseen
    bint is_blind  # no player has such a view, as when it leaves out discards, so the instinct is no guide
    int count
    uint8_t cards[DECK]
    double odds[DECK]
    double ways[DECK + 1][DECK + 1]  # the sum of those products, over the hands of [j] among the first [i] cards


cdef inline void make_guess(const Instinct* instinct, const Deal* deal, Cards unseen, Guess* guess) noexcept nogil:
    cdef Sight sight
    cdef Situation situation
    cdef Option option
    cdef int i, held
    look(deal, &sight)
    take_in(instinct, &sight, &situation)
    guess.unseen, guess.count = unseen, bit_count(unseen)
    guess.is_blind = sight.unseen != unseen
    for held in range(DECK + 1):
        guess.ways[0][held] = held == 0
    for i in range(guess.count):
        guess.cards[i] = lowest_bit(unseen)
        unseen &= unseen - 1
        guess.odds[i] = 1 if guess.is_blind else exponential(
            score_holding(instinct, &sight, &situation, guess.cards[i], &option))
        guess.ways[i + 1][0] = 1
        for held in range(1, DECK + 1):
            guess.ways[i + 1][held] = guess.ways[i][held] + guess.odds[i] * guess.ways[i][held - 1]


cdef inline void deal_afresh(const Guess* guess, State* state, Chance* chance) noexcept nogil:
    """Unseen cards for which neither the hand nor the stock has a place are taken as discarded."""
    cdef Cards* other = &state.hands.attacker if defender_to_move(state) else &state.hands.defender
    cdef uint8_t rest[DECK]
    cdef int i, spare = 0, wanted = bit_count(other[0] & guess.unseen)
    other[0] &= ~guess.unseen
    for i in reversed(range(guess.count)):
        if random_fraction(chance) * guess.ways[i + 1][wanted] < guess.ways[i][wanted]:
            rest[spare] = guess.cards[i]
            spare += 1
        else:
            other[0] |= only(guess.cards[i])
            wanted -= 1
    shuffle(chance, rest, spare)
    for i in range(state.hands.left):
        if guess.unseen & only(state.stock[i]):
            spare -= 1
            state.stock[i] = rest[spare]
