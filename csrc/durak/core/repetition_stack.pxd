# The repetition stack: the questions that are still open, hashed. Only rules under which positions repeat use it.

from libc.stdlib cimport calloc, free, malloc

from durak.core.rules cimport Hands
from durak.core.transposition_table cimport Key, hash_of

cdef enum:
    SHORTEST_STACK = 1 << 14
    LONGEST_STACK = 1 << 26
    TABLE_BYTES_A_STEP = 1 << 10  # a larger table comes with a longer stack
    STEPS_A_CHAIN = 16  # if the stack were full, which is rare
    DEEPEST = 128  # bouts take up to 5 KiB of the call stack each, and a thread may have only a megabyte
    NOWHERE = 0  # places count from 1

cdef struct Step:
    Hands hands
    char goal
    char put_off  # it has not been searched yet
    int before  # the place of the step before this one in its chain

cdef struct RepetitionStack:
    Step* steps
    int* chains  # for each hash, the place of the latest step that has it
    int capacity  # a power of two
    int length
    int depth  # how many of the steps are being searched
    int deepest  # the limit of that
    int earliest  # the least place that the current position's answer leans on


cdef inline bint stack_open(RepetitionStack* stack, size_t table_bytes) noexcept nogil:
    stack.length = stack.depth = stack.earliest = 0
    stack.deepest = DEEPEST
    stack.capacity = SHORTEST_STACK
    while stack.capacity < LONGEST_STACK and <size_t>stack.capacity <= table_bytes // (2 * TABLE_BYTES_A_STEP):
        stack.capacity *= 2
    stack.steps = <Step*>malloc((stack.capacity + 1) * sizeof(Step))
    stack.chains = <int*>calloc(stack.capacity // STEPS_A_CHAIN, sizeof(int))
    return stack.steps != NULL and stack.chains != NULL


cdef inline void stack_close(RepetitionStack* stack) noexcept nogil:
    free(stack.steps)
    free(stack.chains)


cdef inline int* chain_of(const RepetitionStack* stack, Hands hands) noexcept nogil:
    return stack.chains + (hash_of(Key(hands.attacker, hands.defender)) & (stack.capacity // STEPS_A_CHAIN - 1))


cdef inline int stack_find(const RepetitionStack* stack, Hands hands, int goal) noexcept nogil:
    """The question's place, or NOWHERE."""
    cdef int place = chain_of(stack, hands)[0]
    while place != NOWHERE and not asks(stack.steps + place, hands, goal):
        place = stack.steps[place].before
    return place


cdef inline bint asks(const Step* step, Hands hands, int goal) noexcept nogil:
    return (step.hands.attacker == hands.attacker and step.hands.defender == hands.defender
            and step.hands.left == hands.left and step.goal == goal)


cdef inline int stack_push(RepetitionStack* stack, Hands hands, int goal, bint put_off) noexcept nogil:
    """Add a step, for which there must be room, and return its place."""
    cdef int* chain = chain_of(stack, hands)
    stack.length += 1
    cdef Step* step = stack.steps + stack.length
    step.hands, step.goal, step.put_off, step.before = hands, goal, put_off, chain[0]
    chain[0] = stack.length
    return stack.length


cdef inline Step stack_pop(RepetitionStack* stack) noexcept nogil:
    cdef Step last = stack.steps[stack.length]
    chain_of(stack, last.hands)[0] = last.before
    stack.length -= 1
    return last
