# A stack that can be searched, of the questions that are still open. Only rules under which positions repeat use it.

from libc.stdlib cimport calloc, free

from durak.core.rules cimport Hands
from durak.core.table cimport Key, hash_of

cdef enum:
    SHORTEST_TRAIL = 1 << 14
    LONGEST_TRAIL = 1 << 26
    TABLE_BYTES_A_STEP = 1 << 10  # a larger table comes with a longer trail
    STEPS_A_CHAIN = 16  # if the trail were full, which is rare
    DEEPEST = 128  # bouts take up to 5 KiB of stack each, and a thread may have as little as a megabyte
    NOWHERE = 0  # places count from 1

cdef struct Step:
    Hands hands
    char goal
    char put_off  # it has not been searched yet
    int before  # the place of the step before this one in its chain

cdef struct Trail:
    Step* steps
    int* chains  # for each hash, the place of the latest step that has it
    int capacity  # a power of two
    int length
    int depth  # how many of the steps are being searched
    int deepest  # the limit of that
    int earliest  # the least place that the current position's answer leans on


cdef inline bint trail_open(Trail* trail, size_t table_bytes) noexcept nogil:
    trail.length = trail.depth = trail.earliest = 0
    trail.deepest = DEEPEST
    trail.capacity = SHORTEST_TRAIL
    while trail.capacity < LONGEST_TRAIL and <size_t>trail.capacity <= table_bytes // (2 * TABLE_BYTES_A_STEP):
        trail.capacity *= 2
    trail.steps = <Step*>calloc(trail.capacity + 1, sizeof(Step))
    trail.chains = <int*>calloc(trail.capacity // STEPS_A_CHAIN, sizeof(int))
    return trail.steps != NULL and trail.chains != NULL


cdef inline void trail_close(Trail* trail) noexcept nogil:
    free(trail.steps)
    free(trail.chains)


cdef inline int* chain_of(const Trail* trail, Hands hands) noexcept nogil:
    return trail.chains + (hash_of(Key(hands.attacker, hands.defender)) & (trail.capacity // STEPS_A_CHAIN - 1))


cdef inline int trail_find(const Trail* trail, Hands hands, int goal) noexcept nogil:
    """The question's place, or NOWHERE."""
    cdef int place = chain_of(trail, hands)[0]
    while place != NOWHERE and not asks(trail.steps + place, hands, goal):
        place = trail.steps[place].before
    return place


cdef inline bint asks(const Step* step, Hands hands, int goal) noexcept nogil:
    return (step.hands.attacker == hands.attacker and step.hands.defender == hands.defender
            and step.hands.left == hands.left and step.goal == goal)


cdef inline int trail_push(Trail* trail, Hands hands, int goal, bint put_off) noexcept nogil:
    """Add a step, for which there must be room, and return its place."""
    cdef int* chain = chain_of(trail, hands)
    trail.length += 1
    cdef Step* step = trail.steps + trail.length
    step.hands, step.goal, step.put_off, step.before = hands, goal, put_off, chain[0]
    chain[0] = trail.length
    return trail.length


cdef inline Step trail_pop(Trail* trail) noexcept nogil:
    cdef Step last = trail.steps[trail.length]
    chain_of(trail, last.hands)[0] = last.before
    trail.length -= 1
    return last
