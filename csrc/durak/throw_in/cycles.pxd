# Keeps the search exact where positions can repeat. docs/search-perevodnoy.md has the proof.
#
# A position that is met again while its answer is open is assumed to be drawn. A win for either player never rests on
# that, but a draw may. So a draw stays on the trail, out of the table, until every position that it leans on has
# turned out drawn too; it is forgotten if one of them has not.
#
# Takes can go on for thousands of bouts before a position repeats. One that lies too deep for the stack is assumed to
# be drawn too, and its search is put off until the rest has ended.

from libc.stdint cimport uint64_t

from durak.core.rules cimport DRAWN, Hands
from durak.core.search cimport Search, give_up
from durak.core.trail cimport NOWHERE, Step, Trail, trail_find, trail_pop, trail_push
from durak.throw_in.memory cimport remember

cdef struct Visit:
    int place  # on the trail
    int earliest_outside  # what the search had leant on before it came here


cdef inline bint begin_visit(Search* search, Hands hands, int goal, Visit* visit) noexcept nogil:
    """Whether the position is to be searched now; if not, it is assumed to be drawn."""
    cdef Trail* trail = &search.trail
    cdef int place = trail_find(trail, hands, goal)
    if place != NOWHERE:
        trail.earliest = min(trail.earliest, place)
        return False
    if trail.length == trail.capacity:
        give_up(search)
        return False
    if trail.depth == trail.deepest:
        trail_push(trail, hands, goal, True)
        trail.earliest = NOWHERE
        return False
    visit[0] = Visit(trail_push(trail, hands, goal, False), trail.earliest)
    trail.earliest = visit.place
    trail.depth += 1
    return True


cdef inline bint end_visit(Search* search, Visit visit, int bound, uint64_t nodes) noexcept nogil:
    """Whether the bound is proved. If so, the positions that waited for this one are settled too."""
    cdef Trail* trail = &search.trail
    trail.depth -= 1
    if bound == DRAWN and trail.earliest < visit.place and not search.stopped:
        trail.earliest = min(trail.earliest, visit.earliest_outside)
        return False
    trail.earliest = visit.earliest_outside
    settle_after(search, visit.place, bound == DRAWN, nodes)
    trail_pop(trail)
    return True


cdef inline void settle_after(Search* search, int place, bint all_drawn, uint64_t nodes) noexcept nogil:
    """Take the later steps off the trail: into the table if their assumptions have held, or else to be forgotten."""
    cdef Step step
    while search.trail.length > place:
        step = trail_pop(&search.trail)
        if all_drawn:
            remember(search, step.hands, step.goal, DRAWN, nodes)
