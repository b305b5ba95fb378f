"""The kernel's throw-in search, opened up for fitting its move order."""

include "durak/bindings/game.pxi"

from libc.math cimport INFINITY
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport LANES, WideVector
from durak.core.rules cimport TRANSFERS
from durak.core.search cimport Deadline, Search, search_begin, search_close, search_open, search_until
from durak.core.state cimport DRAW, LEAD, Outcome, choice_in
from durak.throw_in.bout cimport Bout, bout_of
from durak.throw_in.features cimport describe_answer, describe_attack, describe_bout, describe_stock, describe_transfer
from durak.throw_in.move_ordering cimport (
    CARD_ROW, FEW_CARDS, OUTPUT_ROW, PEREVODNOY_NETWORKS, PODKIDNOY_NETWORKS, ROWS, STOCK_ROW, TRANSFER_ROW, Order,
    arrange, network_for, nth_move,
)
from durak.throw_in.alpha_beta cimport throw_in_succeeds

CHOICES = ("lead", "throw in", "answer", "pile on", "add to lead")  # by their numbers
UNITS = LANES


def set_weights(Rules rules, bytes weights not None):
    networks = PEREVODNOY_NETWORKS if rules & TRANSFERS else PODKIDNOY_NETWORKS
    if len(weights) != networks * ROWS * sizeof(WideVector):
        raise ValueError("the weights do not fill the kernel's table")
    memcpy(<void*>network_for(rules, LEAD), <char*>weights, len(weights))


cdef class Probe:
    cdef Search search
    cdef bint never

    def __cinit__(self, size_t table_bytes):
        if not search_open(&self.search, table_bytes):
            raise MemoryError
        self.search.stopping.cancelled = &self.never

    def __dealloc__(self):
        search_close(&self.search)

    def choice(self, Game game not None):
        """Which network orders the moves here; None if the game is over or too small to need one."""
        cdef Bout bout = bout_of(&game.state)
        if result(&game.state) != UNKNOWN or not bout.left and bit_count(bout.attacker | bout.defender) <= FEW_CARDS:
            return None
        return choice_in(&game.state)

    def ordered_moves(self, Game game not None):
        cdef const State* state = &game.state
        cdef Bout bout = bout_of(state)
        cdef Order order
        search_begin(&self.search, state)
        arrange(&order, &self.search, &bout, choice_in(state), legal_moves(state))
        return [public_move(state, nth_move(&order, i)) for i in range(order.count)]

    def features(self, Game game not None, int move):
        """A network's input as 16-bit integers. Take and done get zeros."""
        cdef const State* state = &game.state
        cdef Bout bout = bout_of(state)
        cdef int16_t row[OUTPUT_ROW]
        memset(row, 0, sizeof(row))
        search_begin(&self.search, state)
        if move != TAKE and move != DONE:
            describe_bout(&bout, row)
            if bout.left:
                describe_stock(&self.search, &bout, row + <int>STOCK_ROW)
            if move >= TRANSFER:
                describe_transfer(&self.search, &bout, public_move(state, move - TRANSFER), row + <int>TRANSFER_ROW)
            elif defender_to_move(state):
                describe_answer(&bout, public_move(state, move), row + <int>CARD_ROW)
            else:
                describe_attack(&self.search, &bout, public_move(state, move), row + <int>CARD_ROW)
        return (<char*>row)[:sizeof(row)]

    def settle(self, Game game not None, int seat, bint draw_will_do, uint64_t node_limit):
        """Whether the seat gets its way (None if the limit came first), and the nodes that took from an empty table."""
        cdef const State* state = &game.state
        cdef Outcome end = result(state)
        if end != UNKNOWN:
            return end == <Outcome>seat or (end == DRAW and draw_will_do), 0
        search_begin(&self.search, state)
        search_until(&self.search, Deadline(INFINITY, node_limit))
        cdef bint moves = seat == seat_to_move(state)
        cdef bint succeeds = throw_in_succeeds(&self.search, state, draw_will_do == moves) == moves
        return None if self.search.stopped else succeeds, self.search.counters.nodes
