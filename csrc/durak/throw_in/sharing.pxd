# How threads divide the moves of the large nodes among them. docs/proofs/threads.md explains it, and has the proof.
#
# The search calls `begin_move` and `end_move` around each move. On one thread they change nothing.

from libc.stdint cimport UINT64_MAX, uint64_t

from atomics cimport or_relaxed, rarely
from bits cimport bit_count, compile_time_check
from durak.core.cards cimport DECK, only
from durak.core.rules cimport (
    DEFENDER_OUT, DONE, DRAWN, LONGEST_BOUT, MOVES, NEITHER, TRANSFERS, Rules, Side, may_repeat,
)
from durak.core.search cimport Search
from durak.core.state cimport ADD_TO_LEAD, LEAD, PILE_ON, legal_moves
from durak.core.tasks cimport agreed_result, begin_task, end_task, has_company
from durak.core.thread_pool cimport Task, ThreadPool, is_busy, likely_loser
from durak.core.transposition_table cimport Key
from durak.throw_in.bout cimport Bout, Queue, bout_of
from durak.throw_in.move_ordering cimport Order, nth_move, side_to_move
from durak.throw_in.moves cimport Node

cdef enum:
    FEWEST_CARDS = 16  # in play, for a node to be worth dividing
    FEWEST_CARDS_WITH_TRANSFERS = 12
    FIRST_SIGN = 2  # so many failed moves at one node suggest that their player is losing
    CONTRARY_SIGN = 3  # and so many outweigh that, for the other player

# Both words of a task's key have the table's cards beside a hand's. The first goes on with these fields:
cdef enum:
    STOCK_SHIFT = DECK
    UNBEATEN_SHIFT = STOCK_SHIFT + 6
    MOVE_SHIFT = UNBEATEN_SHIFT + 6
    ROOM_SHIFT = MOVE_SHIFT + 6
    CHOICE_SHIFT = ROOM_SHIFT + 3
    GOAL_SHIFT = CHOICE_SHIFT + 3
    SEVERAL = DECK + 1  # unbeaten cards, for which a key has no room


cdef inline bint is_shared(const Search* search, const Bout* bout) noexcept nogil:
    if not rarely(search.threads.pool != NULL) or search.attempt.end != UINT64_MAX:
        return False
    return bit_count(bout.attacker | bout.defender | bout.table) + bout.left >= (
        FEWEST_CARDS_WITH_TRANSFERS if search.rules & TRANSFERS else FEWEST_CARDS)


cdef inline int begin_move(Search* search, Order* order, int n, const Node* node, int goal) noexcept nogil:
    """The move to search after n others."""
    cdef Key key
    if rarely(search.watch.root != NULL) and n:
        show_failure(search, &node.bout, nth_move(order, n - 1))
    if is_shared(search, &node.bout):
        key = key_of_node(node, min(node.unbeaten, <Queue>SEVERAL), goal)
        choose_task(search, order, n, key, side_to_move(node.choice, goal))
    return nth_move(order, n)


cdef inline int end_move(Search* search, const Node* node, int value) noexcept nogil:
    """The move's value: the one that its search gave, unless that was cut short because another thread had it."""
    cdef const Task* task = end_task(search) if is_shared(search, &node.bout) else NULL
    if not task:
        return value
    return DEFENDER_OUT + agreed_result(
        search, task, value - DEFENDER_OUT, holds_for_all(search.rules, task.key, value))


cdef inline void show_failure(Search* search, const Bout* bout, int move) noexcept nogil:
    """If it is a move of the position that is watched."""
    if bout.attacker != search.watch.root.hands.attacker or search.stopped:
        return
    cdef Bout root = bout_of(search.watch.root)
    if bout.defender == root.defender and bout.table == root.table and bout.left == root.left:
        or_relaxed(&search.watch.statistics.ruled_out, only(move) & legal_moves(search.watch.root))


cdef inline Key key_of_node(const Node* node, uint64_t unbeaten, uint64_t goal) noexcept nogil:
    """The caller spells the unbeaten cards, and may use the move's field for that too."""
    cdef const Bout* bout = &node.bout
    compile_time_check(<int>SEVERAL < 1 << UNBEATEN_SHIFT - STOCK_SHIFT)
    compile_time_check(<int>SEVERAL < 1 << MOVE_SHIFT - UNBEATEN_SHIFT)
    compile_time_check(<int>MOVES <= 1 << ROOM_SHIFT - MOVE_SHIFT)
    compile_time_check(<int>LONGEST_BOUT < 1 << CHOICE_SHIFT - ROOM_SHIFT)
    compile_time_check(<int>ADD_TO_LEAD < 1 << GOAL_SHIFT - CHOICE_SHIFT)
    compile_time_check(GOAL_SHIFT < 64)
    cdef uint64_t fields = (
        <uint64_t>bout.left << STOCK_SHIFT | unbeaten << UNBEATEN_SHIFT
        | <uint64_t>bout.room << ROOM_SHIFT | <uint64_t>node.choice << CHOICE_SHIFT | goal << GOAL_SHIFT)
    return Key(bout.attacker | bout.table | fields, bout.defender | bout.table)


cdef inline Key key_of_move(Key node, uint64_t move) noexcept nogil:
    return Key(node.first | move << MOVE_SHIFT, node.second)


cdef inline void choose_task(Search* search, Order* order, int n, Key node, Side mover) noexcept nogil:
    """All of a loser's moves must be searched, so the threads divide those. A winner needs one: they stay together."""
    cdef Side loser = likely_loser(search.threads.path)
    if n >= (FIRST_SIGN if loser == NEITHER else CONTRARY_SIGN):
        loser = mover
    if loser == mover and has_company(search):
        prefer_free_move(search.threads.pool, order, n, node)
    begin_task(search, key_of_move(node, nth_move(order, n)), loser)


cdef inline void prefer_free_move(ThreadPool* pool, Order* order, int n, Key node) noexcept nogil:
    """Make the nth move the first from there on that no thread is searching, if there is one."""
    cdef int i, free = n
    while free < order.count and is_busy(pool, key_of_move(node, nth_move(order, free))):
        free += 1
    for i in range(free if free < order.count else n, n, -1):
        order.scored[i - 1], order.scored[i] = order.scored[i], order.scored[i - 1]


cdef inline bint holds_for_all(Rules rules, Key key, int value) noexcept nogil:
    """Whether the value is true of every task with this key, on any thread."""
    cdef int choice = field_of(key, CHOICE_SHIFT, GOAL_SHIFT)
    if field_of(key, UNBEATEN_SHIFT, MOVE_SHIFT) == SEVERAL:
        return False
    if value == DRAWN and may_repeat(rules):  # it may rest on this thread's assumptions
        return False
    # The search of a card that joins a set leaves out the cards that have failed, which differ from thread to thread.
    cdef bint builds_set = choice == PILE_ON or choice == ADD_TO_LEAD or choice == LEAD and rules & TRANSFERS
    return not builds_set or field_of(key, MOVE_SHIFT, ROOM_SHIFT) == DONE


cdef inline int field_of(Key key, int start, int end) noexcept nogil:
    return key.first >> start & (1 << end - start) - 1
