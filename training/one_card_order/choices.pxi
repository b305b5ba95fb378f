# Records choices that the real search meets: which of their moves succeed, and how many nodes each takes.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from bits cimport Vector, bit_count
from durak.core.cards cimport DECK
from durak.core.rules cimport Rules
from durak.one_card cimport move_ordering, transpositions
from durak.one_card.walk cimport BALANCES, REFILL_KINDS, Walk

include "durak/one_card/alpha_beta.pxi"

cdef enum:
    MOST_MOVES = 10
    MOST_NODES = 1 << 17  # for a deal; a longer search would need the table

cdef struct Choice:
    Node node
    uint32_t deal
    signed char card  # on the table, or NO_MOVE
    signed char history[REFILL_KINDS]
    uint8_t count
    uint8_t moves[MOST_MOVES]
    uint8_t succeeds[MOST_MOVES]
    float nodes[MOST_MOVES]

cdef struct Change:
    size_t place
    uint64_t before

cdef struct Recorder:
    uint64_t interval
    uint64_t seen
    uint32_t deal
    Choice* choices
    size_t count
    size_t room
    bint is_weighing
    size_t change_count  # of the cache, by the move that is being weighed
    Change changes[MOST_NODES]

cdef Recorder recorder


cdef inline Rules rules_of(const Walk* walk) noexcept nogil:
    return walk.search.rules


cdef inline void store(Walk* walk, Node node, bint won) noexcept nogil:
    cdef size_t place = transpositions.place_for(node)
    if recorder.is_weighing:
        recorder.changes[recorder.change_count] = Change(place, walk.cache[place])
        recorder.change_count += 1
    transpositions.store(walk, node, won)


cdef inline Order order_of(Walk* walk, Node node, bint replying, Py_ssize_t card, Moves moves) noexcept nogil:
    if moves & moves - 1 and not recorder.is_weighing:
        recorder.seen += 1
        if recorder.seen % recorder.interval == 0 and recorder.count < recorder.room and bit_count(moves) <= MOST_MOVES:
            record(walk, node, card, moves)
    return move_ordering.order_of(walk, node, replying, card, moves)


cdef void record(Walk* walk, Node node, int card, Moves moves) noexcept nogil:
    """Keep the choice if any move succeeds; if none does, the order is no matter."""
    cdef Choice* choice = recorder.choices + recorder.count
    cdef bint any_succeeds = False
    choice.node, choice.deal, choice.card, choice.count = node, recorder.deal, card, 0
    memcpy(choice.history, walk.history[node.left], REFILL_KINDS)
    while moves:
        choice.moves[choice.count] = lowest_bit(moves)
        any_succeeds |= weigh(walk, choice, choice.count)
        choice.count += 1
        moves &= moves - 1
    recorder.count += any_succeeds and not walk.search.stopped


cdef bint weigh(Walk* walk, Choice* choice, int i) noexcept nogil:
    """Search a move as if it came first, then put back all that this has changed.

    It starts from the cache as the search has left it, so a move gains by heading for what is known already.
    """
    cdef uint64_t nodes_before = walk.search.counters.nodes
    cdef int move = choice.moves[i]
    cdef signed char history[DECK + 1][REFILL_KINDS]
    cdef Vector prospects[DECK + 1][2 * BALANCES]
    cdef size_t stock_sizes = choice.node.left + 1
    memcpy(history, walk.history, stock_sizes * sizeof(walk.history[0]))
    memcpy(prospects, walk.prospects, stock_sizes * sizeof(walk.prospects[0]))
    recorder.is_weighing = True
    if choice.card == NO_MOVE:
        choice.succeeds[i] = lead_wins(walk, after_lead(choice.node, move), move, True)
    else:
        choice.succeeds[i] = not wins_after(
            walk, after_reply(walk, choice.node, choice.card, move), move != TAKE, False)
    recorder.is_weighing = False
    choice.nodes[i] = walk.search.counters.nodes - nodes_before

    walk.search.counters.nodes = nodes_before
    memcpy(walk.history, history, stock_sizes * sizeof(walk.history[0]))
    memcpy(walk.prospects, prospects, stock_sizes * sizeof(walk.prospects[0]))
    while recorder.change_count:
        recorder.change_count -= 1
        walk.cache[recorder.changes[recorder.change_count].place] = recorder.changes[recorder.change_count].before
    return choice.succeeds[i]
