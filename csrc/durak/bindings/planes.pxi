# What a user's network takes: a game from one seat, as a few planes with a number for each card.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport bit_count
from durak.core.cards cimport DECK, TRUMPS, Cards, only, whole_suit
from durak.core.knowledge cimport unseen_by
from durak.core.rules cimport whole_deck
from durak.core.state cimport State, hand_of, on_table, set_of

# In the order of `arrays.PLANES` in Python.
cdef struct Planes:
    uint8_t[DECK] hand, rival, stock, unseen, discarded, unbeaten, beaten, defences, trumps
    uint8_t[DECK] rival_size, stock_size, attacking, taking, adding

# Goes with a row that stands in for a view.
cdef struct Viewer:
    uint64_t seat
    uint64_t unseen  # by public numbers


cdef inline int write_planes(const State* state, int seat, Cards unseen, Planes* planes) noexcept nogil:
    cdef Cards hand = hand_of(state, seat), rival = hand_of(state, 1 - seat)
    cdef Cards in_play = hand | rival | on_table(state) | set_of(state.stock, state.hands.left)
    cdef int i
    memset(planes, 0, sizeof(Planes))
    write_cards(state, hand, True, planes.hand)
    write_cards(state, rival & ~unseen, True, planes.rival)
    for i in range(state.hands.left):
        write_cards(state, only(state.stock[i]) & ~unseen, state.hands.left - i, planes.stock)
    write_cards(state, unseen, True, planes.unseen)
    write_cards(state, whole_deck(state.rules) & ~in_play & ~unseen, True, planes.discarded)
    write_pile(
        state.attacks + state.defence_count, state.attack_count - state.defence_count, 1, state.trump, planes.unbeaten)
    write_cards(state, set_of(state.attacks, state.defence_count), True, planes.beaten)
    write_cards(state, set_of(state.defences, state.defence_count), True, planes.defences)
    write_cards(state, whole_suit(TRUMPS), True, planes.trumps)
    memset(planes.rival_size, bit_count(rival), DECK)
    memset(planes.stock_size, state.hands.left, DECK)
    memset(planes.attacking, seat == state.attacking_seat, DECK)
    memset(planes.taking, state.taking, DECK)
    memset(planes.adding, state.adding, DECK)
    return 0


cdef int write_open_planes(Row* row, const uint8_t* seat, uint8_t* out) except -1 nogil:
    return write_planes(&row.state, seat[0], 0, <Planes*>out)


cdef int write_hidden_planes(Row* row, const uint8_t* seat, uint8_t* out) except -1 nogil:
    cdef Cards seen = all_renumbered(cards_at(row.columns, SEEN_IN_HAND, 2), row.state.trump)
    return write_planes(&row.state, seat[0], unseen_by(&row.state, seat[0], seen), <Planes*>out)


cdef int write_view_planes(Row* row, const uint8_t* extra, uint8_t* out) except -1 nogil:
    cdef Viewer viewer
    memcpy(&viewer, extra, sizeof(Viewer))
    return write_planes(&row.state, viewer.seat, all_renumbered(viewer.unseen, row.state.trump), <Planes*>out)
