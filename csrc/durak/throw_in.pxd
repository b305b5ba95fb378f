# The search for bouts with throw-ins.

from bits cimport lowest_bit
from durak.cards cimport Cards
from durak.search cimport Search, must_stop
from durak.state cimport DRAW, UNKNOWN, Moves, Outcome, State, legal_moves, play, result, seat_to_move
from durak.table cimport MISS, Key, table_find, table_store


cdef inline bint throw_in_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef State child
    cdef Moves rest = legal_moves(state)
    while rest:
        child = state[0]
        play(&child, lowest_bit(rest))
        if seat_succeeds(search, &child, seat_to_move(state), draw_will_do):
            search.move = lowest_bit(rest)
            return True
        rest &= rest - 1
    return False


cdef inline bint seat_succeeds(Search* search, const State* state, int seat, bint draw_will_do) noexcept nogil:
    cdef Outcome end = result(state)
    if end != UNKNOWN:
        return end == <Outcome>seat or (end == DRAW and draw_will_do)
    if seat != seat_to_move(state):
        return not seat_succeeds(search, state, 1 - seat, not draw_will_do)
    if must_stop(search):
        return False
    if state.attack_count:
        return throw_in_succeeds(search, state, draw_will_do)
    cdef Key key = Key(state.attacker | <Cards>state.left << 38 | <Cards>draw_will_do << 44, state.defender)
    cdef int won = table_find(&search.table, key)
    search.counters.probes += 1
    if won != MISS:
        search.counters.hits += 1
        return won
    cdef Cards nodes = search.counters.nodes
    won = throw_in_succeeds(search, state, draw_will_do)
    if not search.stopped:
        table_store(&search.table, key, won, search.counters.nodes - nodes)
    return won
