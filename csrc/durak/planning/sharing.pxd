# How the planners of several threads learn which claims the others are on, and which they have settled.

from atomics cimport rarely
from durak.core.crew cimport Task, is_busy
from durak.core.rules cimport NEITHER, PLAY_ON
from durak.core.search cimport Search
from durak.core.tasks cimport agreed_result, begin_task, end_task, has_company
from durak.planning.claim cimport Claim, follow, key_of_claim
from durak.planning.cost cimport is_settled, settled_cost

cdef enum:
    UNSETTLED = 2  # beside False and True


cdef inline bint is_taken(const Search* search, const Claim* claim) noexcept nogil:
    """Only in a crew."""
    return has_company(search) and is_busy(search.crew, key_of_claim(claim))


cdef inline bint is_move_taken(const Search* search, const Claim* claim, int move) noexcept nogil:
    cdef Claim following
    return has_company(search) and follow(search, claim, move, &following) == PLAY_ON and is_taken(search, &following)


cdef inline void begin_claim(Search* search, const Claim* claim) noexcept nogil:
    if rarely(search.crew != NULL):
        begin_task(search, key_of_claim(claim), NEITHER)


cdef inline double end_claim(Search* search, double cost, bint shares_result) noexcept nogil:
    """The cost that the work gave, unless that was cut short because another thread had settled the claim."""
    cdef const Task* task = end_task(search) if rarely(search.crew != NULL) else NULL
    if not task:
        return cost
    cdef int holds = cost == 0 if is_settled(cost) else UNSETTLED
    holds = agreed_result(search, task, holds, shares_result and is_settled(cost))
    return cost if holds == UNSETTLED else settled_cost(holds)
