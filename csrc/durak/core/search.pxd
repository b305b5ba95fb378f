# What the searches share: the deal, the transposition table, the counters and the reasons to stop.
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
from durak.core.notes cimport Notes, notes_close, notes_forget, notes_open
from durak.core.repetition_stack cimport RepetitionStack, stack_close, stack_open
from durak.core.rules cimport NEITHER, Rules, Side, Stock
from durak.core.state cimport State, find_stock
from durak.core.statistics cimport Statistics
from durak.core.thread_pool cimport Path, ThreadPool, is_overtaken, publish_path
from durak.core.transposition_table cimport TranspositionTable, is_crowded, table_close, table_forget, table_open

cdef extern from "Python.h":
    # Declared without its error return: the exception stays pending until the search has unwound.
    int run_signal_handlers "PyErr_CheckSignals" () noexcept

cdef enum:
    NODES_BETWEEN_POLLS = 4096
    NODES_BETWEEN_POLLS_IN_POOL = 1024
    NODES_ALONE = 40_000  # some milliseconds
    LEAF_NODES = 100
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

# The reasons to stop, which `poll` looks at.
cdef struct Stopping:
    uint64_t next_poll  # in nodes
    Deadline deadline
    bint out_of_room  # so that more time would not help
    volatile bint* cancelled  # another thread may set it
    bint watches_signals  # Python runs their handlers in the main thread only
    bint interrupted  # a handler raised an exception
    double next_signal_check

# A part of a search that has a node limit of its own.
cdef struct Attempt:
    uint64_t end  # in nodes; UINT64_MAX outside an attempt
    uint64_t poll_after
    bint overran  # it was stopped for that reason alone
    Side likely_loser

# For a thread that draws the search's progress.
cdef struct Watch:
    Statistics* statistics  # or NULL
    uint64_t reported_nodes
    const State* root  # the position whose failing moves are shown, or NULL

# For threads.pxd, core/tasks.pxd and each search's sharing.pxd.
cdef struct Threads:
    int most  # 0 is as 1
    uint64_t nodes_alone  # of each question, before the others join
    ThreadPool* pool  # NULL until they do
    Path* path  # this thread's

# For one_card/.
cdef struct OneCard:
    void* walks  # its own memory: a `Walk` for each of the two questions
    bint is_begun[2]  # whether that is about this deal
    int longest_stock

# For proof_number/.
cdef struct ProofNumbers:
    Notes notes
    uint64_t leaf_nodes  # a position that should take fewer is left to alpha-beta

# Each helper thread works on a copy. So memory that a search writes through a pointer must be shared as safely as the
# table's, or else be reserved in `open_own_memory`.
cdef struct Search:
    Rules rules
    Stock stock
    TranspositionTable table
    Counters counters  # since `search_begin`
    int move
    bint stopped

    Stopping stopping
    Attempt attempt
    Watch watch
    Threads threads
    OneCard one_card
    RepetitionStack repetitions  # for throw_in/
    ProofNumbers proof_numbers


cdef inline bint search_open(Search* search, size_t table_bytes) noexcept nogil:
    """Reserve the memory of a search that is all zeros. Whether or not that works, `search_close` frees it."""
    search.threads.nodes_alone, search.proof_numbers.leaf_nodes = NODES_ALONE, LEAF_NODES
    search.attempt.end = UINT64_MAX
    return table_open(&search.table, table_bytes) and open_own_memory(search, table_bytes)


cdef inline bint open_own_memory(Search* search, size_t table_bytes) noexcept nogil:
    """What each thread needs for itself. It sets every pointer that `close_own_memory` frees, even if it fails."""
    search.one_card.walks = NULL
    search.one_card.is_begun[0] = search.one_card.is_begun[1] = False
    return stack_open(&search.repetitions, table_bytes) & notes_open(&search.proof_numbers.notes)


cdef inline void close_own_memory(Search* search) noexcept nogil:
    stack_close(&search.repetitions)
    notes_close(&search.proof_numbers.notes)
    free(search.one_card.walks)


cdef inline void search_close(Search* search) noexcept nogil:
    table_close(&search.table)
    close_own_memory(search)


cdef inline void search_begin(Search* search, const State* state) noexcept nogil:
    """Turn to a new deal."""
    search.rules = state.rules
    find_stock(state, &search.stock)
    search.one_card.longest_stock = state.hands.left
    search.one_card.is_begun[0] = search.one_card.is_begun[1] = False
    search.counters = Counters(0, 0, 0, 0, 0)
    search.watch.reported_nodes = 0
    table_forget(&search.table)
    notes_forget(&search.proof_numbers.notes)


cdef inline void search_until(Search* search, Deadline deadline) noexcept nogil:
    """Set the deadline. A search that ran into the last one may go on; a cancelled or interrupted one may not."""
    search.stopping.deadline = deadline
    search.stopping.out_of_room = False
    search.stopped = is_called_off(search)
    schedule_poll(search)


cdef inline bint is_called_off(Search* search) noexcept nogil:
    return search.stopping.interrupted or flag_is_set(search.stopping.cancelled)


cdef inline bint is_past(const Search* search, Deadline deadline) noexcept nogil:
    return search.counters.nodes >= deadline.nodes or monotonic() >= deadline.time


cdef inline bint must_stop(Search* search) noexcept nogil:
    """Count a node, unless there is a reason to stop; now and then, look for one."""
    if search.counters.nodes >= search.stopping.next_poll and poll(search):
        return True
    search.counters.nodes += 1
    return False


cdef inline void stop(Search* search) noexcept nogil:
    search.stopped = True
    schedule_poll(search)


cdef inline void give_up(Search* search) noexcept nogil:
    search.stopping.out_of_room = True
    stop(search)


cdef inline void begin_attempt(Search* search, uint64_t nodes, Side likely_loser) noexcept nogil:
    """Until `end_attempt`, the search also stops after so many nodes."""
    search.attempt.end, search.attempt.likely_loser = search.counters.nodes + nodes, likely_loser
    search.attempt.poll_after = search.stopping.next_poll
    search.stopping.next_poll = min(search.stopping.next_poll, search.attempt.end)


cdef inline bint end_attempt(Search* search) noexcept nogil:
    """Whether it ran to its end. If only its own limit stopped it, the search goes on."""
    cdef bint ran_to_end = not search.stopped
    search.stopped = search.stopped and not search.attempt.overran
    search.attempt.end, search.attempt.likely_loser, search.attempt.overran = UINT64_MAX, NEITHER, False
    search.stopping.next_poll = 0 if search.stopped else search.attempt.poll_after
    return ran_to_end


cdef inline void schedule_poll(Search* search) noexcept nogil:
    cdef uint64_t interval = NODES_BETWEEN_POLLS_IN_POOL if search.threads.pool else NODES_BETWEEN_POLLS
    search.attempt.poll_after = min(search.counters.nodes + interval, search.stopping.deadline.nodes)
    search.stopping.next_poll = 0 if search.stopped else min(search.attempt.poll_after, search.attempt.end)


cdef inline bint poll(Search* search) noexcept nogil:
    cdef Stopping* stopping = &search.stopping
    if search.stopped:
        return True
    if search.counters.nodes >= search.attempt.end:
        search.attempt.overran, search.stopped, search.stopping.next_poll = True, True, 0
        return True
    if stopping.watches_signals and monotonic() >= stopping.next_signal_check:
        stopping.next_signal_check = monotonic() + 1.0 / SIGNAL_CHECKS_A_SECOND
        stopping.interrupted = signal_handler_raised()
    if search.watch.statistics:
        add_relaxed(&search.watch.statistics.nodes, search.counters.nodes - search.watch.reported_nodes)
        search.watch.reported_nodes = search.counters.nodes
    search.stopped = is_called_off(search) or is_past(search, stopping.deadline)
    if search.threads.pool and not search.stopped:
        search.stopped = pool_interrupts(search)
    schedule_poll(search)
    return search.stopped


cdef inline bint pool_interrupts(Search* search) noexcept nogil:
    if is_crowded(&search.table):
        set_flag(&search.threads.pool.dismissed)
    publish_path(search.threads.pool, search.threads.path)
    return flag_is_set(&search.threads.pool.dismissed) or is_overtaken(search.threads.path, 0)


cdef inline bint signal_handler_raised() noexcept with gil:
    return run_signal_handlers() < 0
