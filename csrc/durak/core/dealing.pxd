# Shuffling, dealing, and who is seated first. A deck here is an array of cards, bottom card first.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from bits cimport lowest_bit
from durak.core.cards cimport DECK, RANKS, TRUMPS, Cards, whole_suit
from durak.core.chance cimport Chance, shuffle
from durak.core.rules cimport FULL_HAND, Hands, Rules, whole_deck
from durak.core.state cimport State, set_of

# Who leads. In the order of `deals.LEADS` in Python.
cdef enum Seating:
    LOWEST_TRUMP
    NO_TRUMP  # a player without a trump, or else the lowest trump
    AS_DEALT


cdef inline int new_deck(Rules rules, uint8_t* cards) noexcept nogil:
    """Returns its size."""
    cdef int card, count = 0
    for card in range(DECK):
        cards[count] = card
        count += whole_deck(rules) >> card & 1
    return count


cdef inline int shuffle_deck(Rules rules, Chance* chance, bint ends_in_trump, uint8_t* cards) noexcept nogil:
    """Returns its size."""
    cdef int count = new_deck(rules, cards)
    shuffle(chance, cards, count)
    while ends_in_trump and cards[0] // RANKS != TRUMPS:
        shuffle(chance, cards, count)
    return count


cdef inline int sort_deck(Rules rules, const double* keys, uint8_t* cards) noexcept nogil:
    """Shuffle by a random key for each card, with the least on top. Returns the deck's size."""
    cdef uint8_t unsorted[DECK]
    cdef int i, other, under, count = new_deck(rules, unsorted)
    for i in range(count):
        under = 0  # counting needs no branch, which would be mispredicted
        for other in range(i):
            under += keys[other] > keys[i]
        for other in range(i + 1, count):
            under += keys[other] >= keys[i]
        cards[under] = unsorted[i]
    return count


cdef inline void deal_out(State* state, Rules rules, const uint8_t* cards, int count, int left) noexcept nogil:
    """Two hands from the top, and a stock from the bottom. Any cards between them are discarded."""
    memset(state, 0, sizeof(State))
    state.rules = rules
    memcpy(state.stock, cards, left)
    cards += count - 2 * FULL_HAND
    state.hands = Hands(set_of(cards + FULL_HAND, FULL_HAND), set_of(cards, FULL_HAND), left)


cdef inline void seat_players(Hands* hands, Seating seating) noexcept nogil:
    if seating != AS_DEALT and claim_to_lead(hands.defender, seating) < claim_to_lead(hands.attacker, seating):
        hands.attacker, hands.defender = hands.defender, hands.attacker


cdef inline int claim_to_lead(Cards hand, Seating seating) noexcept nogil:
    """The lower the better. A joker is no trump."""
    if hand & whole_suit(TRUMPS):
        return lowest_bit(hand & whole_suit(TRUMPS))
    return 0 if seating == NO_TRUMP else DECK
