# Keeps the search exact where positions can repeat. docs/proofs/perevodnoy.md has the proof.
#
# A position that is met again while its answer is open is assumed to be drawn. A win for either player never rests on
# that, but a draw may. So a draw stays on the repetition stack, out of the table, until every position that it leans
# on has turned out drawn too; it is forgotten if one of them has not.
#
# Takes can go on for thousands of bouts before a position repeats. One that lies too deep for the call stack is
# assumed to be drawn too, and its search is put off until the rest has ended.

from libc.stdint cimport uint64_t

from durak.core.repetition_stack cimport NOWHERE, RepetitionStack, Step, stack_find, stack_pop, stack_push
from durak.core.rules cimport DRAWN, Hands
from durak.core.search cimport Search, give_up
from durak.throw_in.transpositions cimport store

cdef struct Visit:
    int place  # on the repetition stack
    int earliest_outside  # what the search had leant on before it came here


cdef inline bint begin_visit(Search* search, Hands hands, int goal, Visit* visit) noexcept nogil:
    """Whether the position is to be searched now; if not, it is assumed to be drawn."""
    cdef RepetitionStack* stack = &search.repetitions
    cdef int place = stack_find(stack, hands, goal)
    if place != NOWHERE:
        stack.earliest = min(stack.earliest, place)
        return False
    if stack.length == stack.capacity:
        give_up(search)
        return False
    if stack.depth == stack.deepest:
        stack_push(stack, hands, goal, True)
        stack.earliest = NOWHERE
        return False
    visit[0] = Visit(stack_push(stack, hands, goal, False), stack.earliest)
    stack.earliest = visit.place
    stack.depth += 1
    return True


cdef inline bint end_visit(Search* search, Visit visit, int bound, uint64_t nodes) noexcept nogil:
    """Whether the bound is proved. If so, the positions that waited for this one are settled too."""
    cdef RepetitionStack* stack = &search.repetitions
    stack.depth -= 1
    if bound == DRAWN and stack.earliest < visit.place and not search.stopped:
        stack.earliest = min(stack.earliest, visit.earliest_outside)
        return False
    stack.earliest = visit.earliest_outside
    settle_after(search, visit.place, bound == DRAWN, nodes)
    stack_pop(stack)
    return True


cdef inline void settle_after(Search* search, int place, bint all_drawn, uint64_t nodes) noexcept nogil:
    """Take the later steps off the stack: into the table if their assumptions have held, or else to be forgotten."""
    cdef Step step
    while search.repetitions.length > place:
        step = stack_pop(&search.repetitions)
        if all_drawn:
            store(search, step.hands, step.goal, DRAWN, nodes)
