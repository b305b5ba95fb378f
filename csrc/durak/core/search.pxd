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
#
# A shortcut names the switches that its proof allows for, and is used only `within` them.

from cpython.time cimport monotonic
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from durak.core.rules cimport Rules, Stock
from durak.core.state cimport State, find_stock
from durak.core.table cimport Table, table_close, table_forget, table_open
from durak.core.trail cimport Trail, trail_close, trail_open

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

# A search stops at the first of these. Unlike the time, the count stops it at the same place on every machine.
cdef struct Deadline:
    double time
    uint64_t nodes

cdef struct Search:
    Rules rules
    Stock stock
    int longest_stock
    Table table
    Trail trail
    void* walk  # the own memory of the search for one-card bouts
    bint is_new_deal  # to that memory
    Counters counters
    int move

    bint stopped
    bint out_of_room  # so that more time would not help
    Deadline deadline
    uint64_t next_poll  # in nodes
    volatile bint* cancelled  # another thread may set it
    bint watches_signals  # Python runs their handlers in the main thread only
    bint interrupted  # a handler raised an exception
    double next_signal_check


cdef inline bint search_open(Search* search, size_t table_bytes) noexcept nogil:
    """Reserve the memory of a search that is all zeros. Whether or not that works, `search_close` frees it."""
    return table_open(&search.table, table_bytes) and trail_open(&search.trail, table_bytes)


cdef inline void search_close(Search* search) noexcept nogil:
    table_close(&search.table)
    trail_close(&search.trail)
    free(search.walk)


cdef inline void search_begin(Search* search, const State* state) noexcept nogil:
    """Turn to a new deal."""
    search.rules = state.rules
    find_stock(state, &search.stock)
    search.longest_stock = state.hands.left
    search.is_new_deal = True
    search.counters = Counters(0, 0, 0, 0, 0)
    table_forget(&search.table)


cdef inline void search_until(Search* search, Deadline deadline) noexcept nogil:
    """Set the deadline. A search that ran into the last one may go on; a cancelled or interrupted one may not."""
    search.deadline = deadline
    search.out_of_room = False
    search.stopped = search.interrupted or search.cancelled[0]
    schedule_poll(search)


cdef inline bint is_past(const Search* search, Deadline deadline) noexcept nogil:
    return search.counters.nodes >= deadline.nodes or monotonic() >= deadline.time


cdef inline bint must_stop(Search* search) noexcept nogil:
    """Count a node, unless there is a reason to stop; now and then, look for one."""
    if search.counters.nodes >= search.next_poll and poll(search):
        return True
    search.counters.nodes += 1
    return False


cdef inline void give_up(Search* search) noexcept nogil:
    search.stopped = search.out_of_room = True
    schedule_poll(search)


cdef inline void schedule_poll(Search* search) noexcept nogil:
    search.next_poll = 0 if search.stopped else min(search.counters.nodes + NODES_BETWEEN_POLLS, search.deadline.nodes)


cdef inline bint poll(Search* search) noexcept nogil:
    if search.stopped:
        return True
    if search.watches_signals and monotonic() >= search.next_signal_check:
        search.next_signal_check = monotonic() + 1.0 / SIGNAL_CHECKS_A_SECOND
        search.interrupted = signal_handler_raised()
    search.stopped = search.interrupted or search.cancelled[0] or is_past(search, search.deadline)
    schedule_poll(search)
    return search.stopped


cdef inline bint signal_handler_raised() noexcept with gil:
    return run_signal_handlers() < 0
