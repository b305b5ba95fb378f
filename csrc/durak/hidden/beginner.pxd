# A player by rules of thumb, who neither counts cards nor plans. He beats with the cheapest card that will do.

from libc.math cimport INFINITY

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport PLAIN_JOKER, RANKS, Cards
from durak.core.chance cimport Chance, random_fraction
from durak.core.knowledge cimport card_of
from durak.core.rules cimport DONE, NO_MOVE, TAKE, TRANSFER, Moves
from durak.core.state cimport LEAD, State, choice_in, hand_of, legal_moves, on_table, seat_to_move
from durak.hidden.measures cimport is_trump, mates_of, plain_cards, worth_of

# A card's worth runs from 0 for a plain six to 17 for the ace of trumps.
cdef struct Habits:
    double dearest_added  # while there is a stock
    double dearest_spent  # to beat a card, then
    double oversight  # the chance that he misses a card that he could add
    double whim  # how many ranks above his lowest he may lead
    double fondness_for_pairs  # in ranks too


cdef inline int beginners_move(const Habits* habits, const State* state, Chance* chance) noexcept nogil:
    cdef Moves moves = legal_moves(state)
    cdef double cost, least = INFINITY
    cdef int best = NO_MOVE
    while moves:
        cost = felt_cost(habits, state, lowest_bit(moves), chance)
        if cost < least:
            least, best = cost, lowest_bit(moves)
        moves &= moves - 1
    return best


cdef inline double felt_cost(const Habits* habits, const State* state, int move, Chance* chance) noexcept nogil:
    cdef int card = card_of(move, on_table(state))
    cdef Cards pairs
    if move == DONE and random_fraction(chance) < habits.oversight:
        return -1
    if card == NO_MOVE:
        return 3 * RANKS if not state.hands.left else habits.dearest_spent if move == TAKE else habits.dearest_added
    if choice_in(state) != LEAD:
        # Jokers come after the ace of trumps, and a transfer before a defence of the same worth.
        return worth_of(card) + (card >= PLAIN_JOKER) - 0.5 * (move >= TRANSFER)
    if is_trump(card):
        return worth_of(card) + habits.whim
    pairs = hand_of(state, seat_to_move(state)) & plain_cards() & mates_of(card)
    return worth_of(card) + habits.whim * random_fraction(chance) - habits.fondness_for_pairs * bit_count(pairs)
