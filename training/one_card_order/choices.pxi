# Records choices that the real search meets: which of their moves succeed, and how many nodes each takes.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from bits cimport bit_count
from durak.core.cards cimport DECK
from durak.core.rules cimport Rules
from durak.one_card cimport move_ordering, transpositions
from durak.one_card.walk cimport REFILL_KINDS, Walk

include "durak/one_card/alpha_beta.pxi"

cdef enum:
    BATCH = 100_000  # choices
    MOST_MOVES = 10
    MOST_NODES = 1 << 17  # for a deal; a longer search would need the table

# The few choices near the root would take most of the time, so a dear one is followed by a longer pause.
cdef enum:
    SHORTEST_PAUSE = 6
    NODES_A_PAUSE = 24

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
    uint64_t pauses[DECK + 1]  # the choices to pass over, by the cards left in the stock
    uint32_t deal
    size_t count
    Choice choices[BATCH]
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


cdef inline Order order_of(Walk* walk, const Bout* bout, bint replying, Py_ssize_t card, Moves moves) noexcept nogil:
    cdef uint64_t* pause = &recorder.pauses[bout.node.left]
    if 1 < bit_count(moves) <= MOST_MOVES and not recorder.is_weighing and recorder.count < BATCH:
        if pause[0]:
            pause[0] -= 1
        else:
            pause[0] = SHORTEST_PAUSE + record(walk, bout, card, moves) // NODES_A_PAUSE
    return move_ordering.order_of(walk, bout, replying, card, moves)


cdef uint64_t record(Walk* walk, const Bout* bout, int card, Moves moves) noexcept nogil:
    """Keep the choice if any move succeeds; if none does, the order is no matter. Returns the nodes that it took."""
    cdef Choice* choice = recorder.choices + recorder.count
    cdef bint any_succeeds = False
    cdef uint64_t nodes = 0
    choice.node, choice.deal, choice.card, choice.count = bout.node, recorder.deal, card, 0
    memcpy(choice.history, walk.history[bout.node.left], REFILL_KINDS)
    while moves:
        choice.moves[choice.count] = lowest_bit(moves)
        any_succeeds |= weigh(walk, bout, choice, choice.count)
        nodes += <uint64_t>choice.nodes[choice.count]
        choice.count += 1
        moves &= moves - 1
    recorder.count += any_succeeds and not walk.search.stopped
    return nodes


cdef bint weigh(Walk* walk, const Bout* bout, Choice* choice, int i) noexcept nogil:
    """Search a move as if it came first, then put back all that this has changed.

    It starts from the cache as the search has left it, so a move gains by heading for what is known already.
    """
    cdef uint64_t nodes_before = walk.search.counters.nodes
    cdef int move = choice.moves[i]
    cdef signed char history[DECK + 1][REFILL_KINDS]
    cdef size_t left, stock_sizes = choice.node.left + 1
    memcpy(history, walk.history, stock_sizes * sizeof(walk.history[0]))
    recorder.is_weighing = True
    if choice.card == NO_MOVE:
        choice.succeeds[i] = lead_wins(walk, bout, move)
    else:
        choice.succeeds[i] = not reply_loses(walk, bout, choice.card, move, move != TAKE)
    recorder.is_weighing = False
    choice.nodes[i] = walk.search.counters.nodes - nodes_before

    walk.search.counters.nodes = nodes_before
    for left in range(stock_sizes):
        if memcmp(walk.history[left], history[left], REFILL_KINDS):
            put_back_history(walk, left, history[left])
    while recorder.change_count:
        recorder.change_count -= 1
        walk.cache[recorder.changes[recorder.change_count].place] = recorder.changes[recorder.change_count].before
    return choice.succeeds[i]


cdef void put_back_history(Walk* walk, size_t left, const signed char* history) noexcept nogil:
    cdef int kind
    for kind in range(REFILL_KINDS):
        while walk.history[left][kind] != history[kind]:
            note_refill(walk, left, kind, walk.history[left][kind] < history[kind])
