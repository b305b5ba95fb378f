# What the two searches share: the deal, the table, the counters and the reasons to stop.
#
# Each search has one entry point, which answers a yes-or-no question about a game that is not over:
#
#     bint succeeds(Search* search, const State* state, bint draw_will_do)
#
# "Can the player to move force a win, or at least a draw if that will do?" If so, it leaves such a move in
# `search.move`. The state may be in mid-bout. It is the one given to `search_begin` or follows from it, so that calls
# share the table. A search calls `must_stop` at every node; once that is true its answers mean nothing, and it must
# unwind without storing any.

from cpython.time cimport monotonic
from libc.stdint cimport uint64_t

from durak.cards cimport DECK, Cards, only
from durak.rules cimport Rules, Stock
from durak.state cimport State
from durak.table cimport Table, table_forget

cdef extern from "Python.h":
    # Declared without its error return: the exception stays pending until the search has unwound.
    int run_signal_handlers "PyErr_CheckSignals" () noexcept

cdef enum:
    NODES_BETWEEN_POLLS = 4096
    SIGNAL_CHECKS_A_SECOND = 20  # each takes the GIL

cdef struct Counters:
    uint64_t nodes
    uint64_t probes  # of the table
    uint64_t hits
    uint64_t cutoffs  # searched leads that succeeded
    uint64_t first_cutoffs  # with the first move tried

cdef struct Search:
    Rules rules
    Stock stock
    Cards undrawn[DECK + 1]  # the cards in the stock, by how many are left
    Table table
    Counters counters
    int move

    bint stopped
    double deadline
    uint64_t node_limit  # 0 for none. Unlike the deadline, it stops a search at the same place on every machine
    volatile bint* cancelled  # another thread may set it
    bint watches_signals  # Python runs their handlers in the main thread only
    bint interrupted  # a handler raised an exception
    double next_signal_check


cdef inline void search_begin(Search* search, const State* state) noexcept nogil:
    """Turn to a new deal."""
    cdef int left
    search.rules = state.rules
    search.stock = state.stock
    search.undrawn[0] = 0
    for left in range(state.left):
        search.undrawn[left + 1] = search.undrawn[left] | only(state.stock.cards[left])
    search.counters = Counters(0, 0, 0, 0, 0)
    table_forget(&search.table)


cdef inline void search_until(Search* search, double deadline) noexcept nogil:
    """Set the deadline. A search that ran into the last one may go on; a cancelled or interrupted one may not."""
    search.deadline = deadline
    search.stopped = search.interrupted or search.cancelled[0]


cdef inline bint must_stop(Search* search) noexcept nogil:
    """Count a node, and now and then look for a reason to stop."""
    search.counters.nodes += 1
    if search.counters.nodes % NODES_BETWEEN_POLLS == 0:
        poll(search)
    return search.stopped


cdef inline void poll(Search* search) noexcept nogil:
    cdef double now = monotonic()
    cdef uint64_t nodes = search.counters.nodes
    if search.watches_signals and not search.interrupted and now >= search.next_signal_check:
        search.next_signal_check = now + 1.0 / SIGNAL_CHECKS_A_SECOND
        search.interrupted = signal_handler_raised()
    if search.interrupted or search.cancelled[0] or now >= search.deadline or 0 < search.node_limit <= nodes:
        search.stopped = True


cdef inline bint signal_handler_raised() noexcept with gil:
    return run_signal_handlers() < 0
