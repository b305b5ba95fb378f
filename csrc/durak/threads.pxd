# Picks the search for a question, and puts several threads on it. docs/proofs/threads.md explains it.
#
# They work in rounds. In each, all start from the root, and the first to have the answer dismisses the others. So does
# one that finds the table crowded, which grows between rounds, when nobody is searching.

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX
from libc.stdlib cimport calloc, free

from atomics cimport set_flag, store_relaxed
from durak.core.rules cimport within
from durak.core.search cimport Counters, Deadline, Search, close_own_memory, open_own_memory, poll, search_until
from durak.core.state cimport UNKNOWN, Outcome, State, result, seat_to_move
from durak.core.thread_pool cimport NO_DEPTH, Path, ThreadPool
from durak.core.transposition_table cimport (
    CACHE_LINE, TranspositionTable, is_crowded, move_entries, table_close, table_forget, table_open,
)
from durak.one_card.root cimport ONE_CARD_RULES, one_card_open, one_card_succeeds
from durak.proof_number.search cimport proof_number_succeeds, uses_proof_numbers
from durak.throw_in.alpha_beta cimport throw_in_succeeds
from native_thread cimport Thread, join_thread, start_thread

cdef enum:
    BOARD_BYTES = 1 << 20
    FIRST_SHARED_BUCKETS = 1 << 15  # a smaller table would soon end the round

cdef struct Question:
    const State* state
    bint draw_will_do

cdef struct Helper:
    Search search
    Path path
    Question question
    bint succeeded
    size_t first_bucket, end_bucket  # its part in growing the table
    Thread thread

cdef struct Team:
    ThreadPool pool
    Path path  # the caller's
    Question question
    Helper* helpers
    int size  # how many of those there are


cdef inline bint succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    if search.watch.root:
        store_relaxed(&search.watch.statistics.ruled_out, 0)
    if search.threads.most > 1:
        return succeeds_on_threads(search, Question(state, draw_will_do))
    return ask(search, Question(state, draw_will_do))


cdef inline bint seat_wins(Search* search, const State* state, int seat) noexcept nogil:
    if result(state) != UNKNOWN:
        return result(state) == <Outcome>seat
    return succeeds(search, state, False) if seat == seat_to_move(state) else not succeeds(search, state, True)


cdef inline bint succeeds_on_threads(Search* search, Question question) noexcept nogil:
    cdef Deadline deadline = search.stopping.deadline
    if search.stopped:
        return False
    search_until(search, Deadline(deadline.time, search.counters.nodes + search.threads.nodes_alone))
    cdef bint succeeded = ask(search, question)
    search.stopping.deadline = deadline
    if not search.stopped or not resume(search):
        return succeeded

    cdef Team* team = open_team(search, question)
    if not team:
        return ask(search, question)
    while not round_answers(search, team, &succeeded) and resume(search):
        pass
    close_team(team)
    return succeeded


cdef inline bint ask(Search* search, Question question) noexcept nogil:
    if within(search.rules, ONE_CARD_RULES):
        return one_card_succeeds(search, question.state, question.draw_will_do)
    if uses_proof_numbers(search.rules):
        return proof_number_succeeds(search, question.state, question.draw_will_do)
    return throw_in_succeeds(search, question.state, question.draw_will_do)


cdef inline bint resume(Search* search) noexcept nogil:
    """Whether a search that has stopped may go on, since none of its caller's reasons holds."""
    if search.stopping.out_of_room:
        return False
    search_until(search, search.stopping.deadline)
    return not poll(search)


cdef inline Team* open_team(const Search* search, Question question) noexcept nogil:
    """It has as many of the helpers as there is memory for. NULL if there is none even for the team."""
    cdef Team* team = <Team*>calloc(1, sizeof(Team))
    if not team:
        return NULL
    team.helpers = <Helper*>calloc(search.threads.most - 1, sizeof(Helper))
    if not team.helpers or not table_open(&team.path.board, BOARD_BYTES):
        close_team(team)
        return NULL
    table_forget(&team.path.board)
    team.path.board.in_use, team.path.board.sharers = team.path.board.capacity, search.threads.most
    team.path.overtaken_at, team.question = NO_DEPTH, question
    while team.size < search.threads.most - 1 and open_helper(team.helpers + team.size, search, team):
        team.size += 1
    return team


cdef inline bint open_helper(Helper* helper, const Search* search, Team* team) noexcept nogil:
    helper.search, helper.path, helper.question = search[0], team.path, team.question
    helper.search.threads.pool, helper.search.threads.path = &team.pool, &helper.path
    helper.search.stopping.watches_signals = False
    if open_own_memory(&helper.search, search.table.capacity * CACHE_LINE // search.threads.most):
        helper.search.repetitions.deepest = search.repetitions.deepest
        if not within(search.rules, ONE_CARD_RULES) or one_card_open(&helper.search):
            return True
    close_own_memory(&helper.search)
    return False


cdef inline void close_team(Team* team) noexcept nogil:
    cdef Helper* helper
    for helper in team.helpers[:team.size]:
        close_own_memory(&helper.search)
    table_close(&team.path.board)
    free(team.helpers)
    free(team)


cdef inline bint round_answers(Search* search, Team* team, bint* succeeded) noexcept nogil:
    """Whether any thread found the answer. If none did, the search is left stopped."""
    cdef TranspositionTable* table = &search.table
    cdef Counters before = search.counters  # helpers count on from here, as a long search makes more use of the table
    cdef Helper* helper
    while is_crowded(table) or table.in_use < min(table.capacity, <size_t>FIRST_SHARED_BUCKETS):
        grow_together(table, team)
    team.pool.dismissed = False
    search.threads.pool, search.threads.path, table.sharers = &team.pool, &team.path, team.size + 1
    for helper in team.helpers[:team.size]:
        helper.search.table, helper.search.counters = table[0], before
        helper.search.watch.reported_nodes = before.nodes
        helper.search.stopped = True  # unless its thread starts
        start_thread(&helper.thread, help_search, helper)

    succeeded[0] = ask(search, team.question)
    cdef bint answered = not search.stopped
    set_flag(&team.pool.dismissed)
    for helper in team.helpers[:team.size]:
        join_thread(&helper.thread)
        add_work(&search.counters, &before, &helper.search.counters)
        search.watch.reported_nodes += helper.search.watch.reported_nodes - before.nodes
        table.stores = max(table.stores, helper.search.table.stores)
        if not answered and not helper.search.stopped:
            answered, succeeded[0], search.move = True, helper.succeeded, helper.search.move
    search.threads.pool, table.sharers = NULL, 0
    if answered:
        search_until(search, search.stopping.deadline)
    return answered


cdef inline void add_work(Counters* total, const Counters* before, const Counters* after) noexcept nogil:
    total.nodes += after.nodes - before.nodes
    total.probes += after.probes - before.probes
    total.hits += after.hits - before.hits
    total.cutoffs += after.cutoffs - before.cutoffs
    total.first_cutoffs += after.first_cutoffs - before.first_cutoffs


cdef inline void help_search(void* argument) noexcept nogil:
    cdef Helper* helper = <Helper*>argument
    search_until(&helper.search, Deadline(INFINITY, UINT64_MAX))  # the caller's thread watches the clock
    helper.succeeded = ask(&helper.search, helper.question)
    if not helper.search.stopped:
        set_flag(&helper.search.threads.pool.dismissed)


cdef inline void grow_together(TranspositionTable* table, Team* team) noexcept nogil:
    """Double the part in use. Each thread moves the entries of some buckets, and no two touch the same."""
    cdef size_t first = 0, half = table.in_use, share = half // (team.size + 1)
    cdef Helper* helper
    table.in_use *= 2
    for helper in team.helpers[:team.size if half >= FIRST_SHARED_BUCKETS else 0]:
        helper.search.table, helper.first_bucket, helper.end_bucket = table[0], first, first + share
        if start_thread(&helper.thread, help_grow, helper):
            first += share
    move_entries(table, first, half)
    for helper in team.helpers[:team.size]:
        join_thread(&helper.thread)


cdef inline void help_grow(void* argument) noexcept nogil:
    cdef Helper* helper = <Helper*>argument
    move_entries(&helper.search.table, helper.first_bucket, helper.end_bucket)
