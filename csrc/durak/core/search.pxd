# What the searches share: the deal, the table, the counters and the reasons to stop.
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
from libc.stdint cimport UINT64_MAX, uint64_t
from libc.stdlib cimport free

from atomics cimport add_relaxed, flag_is_set, set_flag
from durak.core.crew cimport Crew, Path, is_overtaken, publish_path
from durak.core.notes cimport Notes, notes_close, notes_forget, notes_open
from durak.core.pulse cimport Pulse
from durak.core.rules cimport NEITHER, Rules, Side, Stock
from durak.core.state cimport State, find_stock
from durak.core.table cimport Table, is_crowded, table_close, table_forget, table_open
from durak.core.trail cimport Trail, trail_close, trail_open

cdef extern from "Python.h":
    # Declared without its error return: the exception stays pending until the search has unwound.
    int run_signal_handlers "PyErr_CheckSignals" () noexcept

cdef enum:
    NODES_BETWEEN_POLLS = 4096
    NODES_BETWEEN_POLLS_IN_CREW = 1024
    NODES_ALONE = 40_000  # some milliseconds
    PLANNED_FROM = 150  # nodes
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

# Each helper thread works on a copy. So memory that a search writes through a pointer must be shared as safely as the
# table's, or else be reserved in `open_own_memory`.
cdef struct Search:
    Rules rules
    Stock stock
    int longest_stock
    Table table
    Trail trail
    Notes notes
    void* walk  # the own memory of the search for one-card bouts
    bint is_new_deal  # to that memory
    Counters counters
    int move

    uint64_t planned_from  # a position that should take so many nodes is planned, and a smaller one just searched
    uint64_t end_of_attempt  # in nodes
    uint64_t poll_after_attempt
    bint overran  # the attempt was stopped for that reason alone
    Side likely_loser  # in the attempt

    bint stopped
    bint out_of_room  # so that more time would not help
    Deadline deadline
    uint64_t next_poll  # in nodes
    volatile bint* cancelled  # another thread may set it
    bint watches_signals  # Python runs their handlers in the main thread only
    bint interrupted  # a handler raised an exception
    double next_signal_check
    Pulse* pulse  # or NULL
    uint64_t reported_nodes  # to that
    const State* watched  # the position whose failing moves it shows, or NULL

    int threads  # at most; 0 is as 1
    uint64_t nodes_alone  # of each question, before the others join
    Crew* crew  # NULL until they do
    Path* path  # this thread's


cdef inline bint search_open(Search* search, size_t table_bytes) noexcept nogil:
    """Reserve the memory of a search that is all zeros. Whether or not that works, `search_close` frees it."""
    search.nodes_alone, search.planned_from, search.end_of_attempt = NODES_ALONE, PLANNED_FROM, UINT64_MAX
    return table_open(&search.table, table_bytes) and open_own_memory(search, table_bytes)


cdef inline bint open_own_memory(Search* search, size_t table_bytes) noexcept nogil:
    """What each thread needs for itself. It sets every pointer that `close_own_memory` frees, even if it fails."""
    search.walk = NULL
    return trail_open(&search.trail, table_bytes) & notes_open(&search.notes)


cdef inline void close_own_memory(Search* search) noexcept nogil:
    trail_close(&search.trail)
    notes_close(&search.notes)
    free(search.walk)


cdef inline void search_close(Search* search) noexcept nogil:
    table_close(&search.table)
    close_own_memory(search)


cdef inline void search_begin(Search* search, const State* state) noexcept nogil:
    """Turn to a new deal."""
    search.rules = state.rules
    find_stock(state, &search.stock)
    search.longest_stock = state.hands.left
    search.is_new_deal = True
    search.counters = Counters(0, 0, 0, 0, 0)
    search.reported_nodes = 0
    table_forget(&search.table)
    notes_forget(&search.notes)


cdef inline void search_until(Search* search, Deadline deadline) noexcept nogil:
    """Set the deadline. A search that ran into the last one may go on; a cancelled or interrupted one may not."""
    search.deadline = deadline
    search.out_of_room = False
    search.stopped = search.interrupted or flag_is_set(search.cancelled)
    schedule_poll(search)


cdef inline bint is_past(const Search* search, Deadline deadline) noexcept nogil:
    return search.counters.nodes >= deadline.nodes or monotonic() >= deadline.time


cdef inline bint must_stop(Search* search) noexcept nogil:
    """Count a node, unless there is a reason to stop; now and then, look for one."""
    if search.counters.nodes >= search.next_poll and poll(search):
        return True
    search.counters.nodes += 1
    return False


cdef inline void stop(Search* search) noexcept nogil:
    search.stopped = True
    schedule_poll(search)


cdef inline void give_up(Search* search) noexcept nogil:
    search.out_of_room = True
    stop(search)


cdef inline void begin_attempt(Search* search, uint64_t nodes, Side likely_loser) noexcept nogil:
    """Until `end_attempt`, the search also stops after so many nodes."""
    search.end_of_attempt, search.likely_loser = search.counters.nodes + nodes, likely_loser
    search.poll_after_attempt = search.next_poll
    search.next_poll = min(search.next_poll, search.end_of_attempt)


cdef inline bint end_attempt(Search* search) noexcept nogil:
    """Whether it ran to its end. If only its own limit stopped it, the search goes on."""
    cdef bint ran_to_end = not search.stopped
    search.stopped = search.stopped and not search.overran
    search.end_of_attempt, search.likely_loser, search.overran = UINT64_MAX, NEITHER, False
    search.next_poll = 0 if search.stopped else search.poll_after_attempt
    return ran_to_end


cdef inline void schedule_poll(Search* search) noexcept nogil:
    cdef uint64_t interval = NODES_BETWEEN_POLLS_IN_CREW if search.crew else NODES_BETWEEN_POLLS
    search.poll_after_attempt = min(search.counters.nodes + interval, search.deadline.nodes)
    search.next_poll = 0 if search.stopped else min(search.poll_after_attempt, search.end_of_attempt)


cdef inline bint poll(Search* search) noexcept nogil:
    if search.stopped:
        return True
    if search.counters.nodes >= search.end_of_attempt:
        search.overran, search.stopped, search.next_poll = True, True, 0
        return True
    if search.watches_signals and monotonic() >= search.next_signal_check:
        search.next_signal_check = monotonic() + 1.0 / SIGNAL_CHECKS_A_SECOND
        search.interrupted = signal_handler_raised()
    if search.pulse:
        add_relaxed(&search.pulse.nodes, search.counters.nodes - search.reported_nodes)
        search.reported_nodes = search.counters.nodes
    search.stopped = search.interrupted or flag_is_set(search.cancelled) or is_past(search, search.deadline)
    if search.crew and not search.stopped:
        search.stopped = crew_interrupts(search)
    schedule_poll(search)
    return search.stopped


cdef inline bint crew_interrupts(Search* search) noexcept nogil:
    if is_crowded(&search.table):
        set_flag(&search.crew.dismissed)
    publish_path(search.crew, search.path)
    return flag_is_set(&search.crew.dismissed) or is_overtaken(search.path, 0)


cdef inline bint signal_handler_raised() noexcept with gil:
    return run_signal_handlers() < 0
