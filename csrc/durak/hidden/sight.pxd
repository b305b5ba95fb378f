# A game with hidden hands, and what the player to move can see of it.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from bits cimport bit_count
from durak.core.cards cimport DECK, Cards, only
from durak.core.rules cimport LONGEST_BOUT, NO_MOVE, TRANSFER, transferring_card
from durak.core.state cimport State, defender_to_move, limit, on_table, play, seat_to_move, set_of

# How a player's skill compares with the other's.
cdef enum Footing:
    STRONGER
    WEAKER
    EVEN

cdef struct Deal:
    State state
    Cards seen  # by both players: cards that have been on the table, and the stock's bottom one
    Footing footings[2]  # by seat

cdef enum Role:
    LEADING
    THROWING_IN
    ANSWERING
    PILING_ON
    ADDING_TO_LEAD
    ROLES

# The instinct is given this and never a Deal, so it cannot peek.
cdef struct Sight:
    Role role
    Footing footing
    Cards hand
    Cards known  # in the other hand
    Cards unseen
    int unknown  # how many of the unseen cards are in the other hand
    int left
    int bottom
    Cards table
    uint8_t attacks[LONGEST_BOUT]
    uint8_t defences[LONGEST_BOUT]
    int attack_count
    int defence_count
    int room  # for more attack cards


cdef inline Deal hide(const State* state, Cards unseen) noexcept nogil:
    """A view does not say which of its own cards the other player has seen. Unless he sees all, that is none."""
    cdef Cards hand = state.hands.defender if defender_to_move(state) else state.hands.attacker
    cdef Deal deal
    deal.state, deal.seen = state[0], ~(unseen | hand) if unseen else ~<Cards>0
    deal.footings[0] = deal.footings[1] = EVEN
    return deal


cdef inline void make_stronger(Deal* deal, int seat) noexcept nogil:
    deal.footings[seat], deal.footings[1 - seat] = STRONGER, WEAKER


cdef inline Cards face_down(const State* state) noexcept nogil:
    """The stock but for its bottom card."""
    return set_of(state.stock + 1, state.hands.left - 1)


cdef inline int card_of(int move, Cards table) noexcept nogil:
    """NO_MOVE if the move lays none."""
    return transferring_card(move, table) if move >= TRANSFER else move if move < DECK else NO_MOVE


cdef inline void play_in_view(Deal* deal, int move) noexcept nogil:
    cdef int card = card_of(move, on_table(&deal.state))
    if card != NO_MOVE:
        deal.seen |= only(card)
    play(&deal.state, move)


cdef inline Role role_in(const State* state) noexcept nogil:
    if defender_to_move(state):
        return ANSWERING
    if state.taking:
        return PILING_ON
    if state.adding:
        return ADDING_TO_LEAD
    return THROWING_IN if state.attack_count else LEADING


cdef inline void look(const Deal* deal, Sight* sight) noexcept nogil:
    cdef const State* state = &deal.state
    sight.role, sight.footing = role_in(state), deal.footings[seat_to_move(state)]
    sight.hand = state.hands.defender if sight.role == ANSWERING else state.hands.attacker
    cdef Cards other = state.hands.attacker ^ state.hands.defender ^ sight.hand
    sight.left = state.hands.left
    sight.known = other & deal.seen if sight.left > 1 else other  # then counting shows it
    sight.unknown = bit_count(other ^ sight.known)
    sight.unseen = other ^ sight.known | face_down(state)
    sight.bottom = state.stock[0] if sight.left else NO_MOVE
    sight.table = on_table(state)
    memcpy(sight.attacks, state.attacks, LONGEST_BOUT)
    memcpy(sight.defences, state.defences, LONGEST_BOUT)
    sight.attack_count, sight.defence_count = state.attack_count, state.defence_count
    sight.room = limit(state) - state.attack_count
