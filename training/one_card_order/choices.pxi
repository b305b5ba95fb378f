# Records choices that the real search meets: which of their moves succeed, and how many nodes each takes.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from bits cimport bit_count, lowest_bit
from durak.one_card.search cimport lead_wins, wins_after
from durak.one_card.node cimport Node, Walk, after_lead
from durak.core.rules cimport NO_MOVE, Moves
from durak.core.table cimport CACHE_WORDS

cdef enum:
    MOST_MOVES = 16

cdef struct Choice:
    Node node
    int card  # on the table, or NO_MOVE
    int count
    uint8_t moves[MOST_MOVES]
    uint8_t succeeds[MOST_MOVES]
    float nodes[MOST_MOVES]

cdef struct Recorder:
    Walk walk  # first, so that the observer finds the rest from it
    uint64_t interval
    uint64_t seen
    Choice* choices
    size_t count
    size_t room
    uint64_t cache_before[CACHE_WORDS]


cdef void observe(Walk* walk, Node node, int card, Moves moves) noexcept nogil:
    cdef Recorder* recorder = <Recorder*>walk
    cdef Choice* choice = recorder.choices + recorder.count
    recorder.seen += 1
    if recorder.seen % recorder.interval or recorder.count == recorder.room or bit_count(moves) > MOST_MOVES:
        return
    choice.node, choice.card, choice.count = node, card, 0
    while moves:
        choice.moves[choice.count] = lowest_bit(moves)
        choice.count += 1
        moves &= moves - 1
    walk.observer = NULL
    recorder.count += weigh(recorder, choice)
    walk.observer = observe


cdef bint weigh(Recorder* recorder, Choice* choice) noexcept nogil:
    """Search each move as if it came first, and return whether any succeeds; if none does, the order is no matter.

    Each starts from the cache as the search has left it, so a move gains by heading for what is known already.
    """
    cdef Walk* walk = &recorder.walk
    cdef uint64_t nodes_before = walk.search.counters.nodes
    cdef bint any_succeeds = False
    cdef int i, move
    memcpy(recorder.cache_before, walk.search.table.cache, sizeof(recorder.cache_before))
    for i in range(choice.count):
        move = choice.moves[i]
        if choice.card == NO_MOVE:
            choice.succeeds[i] = lead_wins(walk, after_lead(choice.node, move), move, True)
        else:
            choice.succeeds[i] = not wins_after(walk, choice.node, choice.card, move, False)
        any_succeeds |= choice.succeeds[i]
        choice.nodes[i] = walk.search.counters.nodes - nodes_before
        if choice.nodes[i]:
            walk.search.counters.nodes = nodes_before
            memcpy(walk.search.table.cache, recorder.cache_before, sizeof(recorder.cache_before))
    return any_succeeds and not walk.search.stopped
