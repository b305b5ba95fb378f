# What a player knows with hidden hands: the cards that have lain face up, and those that counting places.

from bits cimport bit_count
from durak.core.cards cimport DECK, Cards, only
from durak.core.rules cimport NO_MOVE, TRANSFER, transferring_card
from durak.core.state cimport State, hand_of, on_table, set_of


cdef inline int card_of(int move, Cards table) noexcept nogil:
    """NO_MOVE if the move lays none."""
    return transferring_card(move, table) if move >= TRANSFER else move if move < DECK else NO_MOVE


cdef inline Cards bottom_card(const State* state) noexcept nogil:
    return only(state.stock[0]) if state.hands.left else 0


cdef inline Cards face_up(const State* state, int move) noexcept nogil:
    """What both players see as the move is made: its card, the table and the stock's bottom card."""
    cdef Cards table = on_table(state)
    cdef int card = card_of(move, table)
    return table | (only(card) if card != NO_MOVE else 0) | bottom_card(state)


cdef inline int face_down_count(const State* state) noexcept nogil:
    return max(0, state.hands.left - 1)


cdef inline Cards face_down(const State* state) noexcept nogil:
    """The stock but for its bottom card."""
    return set_of(state.stock + 1, face_down_count(state))


cdef inline bint counting_places_all(int in_hand, int elsewhere) noexcept nogil:
    """Given how many of the cards that a player has not seen are in his rival's hand, and how many are not."""
    return not elsewhere or in_hand + elsewhere == 1


cdef inline Cards hidden_from(const State* state, int seat, Cards seen) noexcept nogil:
    """The rival's cards that the seat cannot place. `seen` is all that has been `face_up`."""
    cdef Cards hidden = hand_of(state, 1 - seat) & ~seen
    return 0 if counting_places_all(bit_count(hidden), face_down_count(state)) else hidden


cdef inline Cards unseen_by(const State* state, int seat, Cards seen) noexcept nogil:
    """The same, with those of the stock."""
    cdef Cards hidden = hidden_from(state, seat, seen)
    return 0 if counting_places_all(bit_count(hidden), face_down_count(state)) else hidden | face_down(state)
