# How the proof-number searches of several threads learn which claims the others are on, and which they have settled.

from atomics cimport rarely
from durak.core.rules cimport NEITHER, PLAY_ON
from durak.core.search cimport Search
from durak.core.tasks cimport agreed_result, begin_task, end_task, has_company
from durak.core.thread_pool cimport Task, is_busy
from durak.proof_number.claim cimport Claim, follow, key_of_claim
from durak.proof_number.numbers cimport is_settled, settled_number

cdef enum:
    UNSETTLED = 2  # beside False and True


cdef inline bint is_taken(const Search* search, const Claim* claim) noexcept nogil:
    """Only in a thread pool."""
    return has_company(search) and is_busy(search.threads.pool, key_of_claim(claim))


cdef inline bint is_move_taken(const Search* search, const Claim* claim, int move) noexcept nogil:
    cdef Claim following
    return has_company(search) and follow(search, claim, move, &following) == PLAY_ON and is_taken(search, &following)


cdef inline void begin_claim(Search* search, const Claim* claim) noexcept nogil:
    if rarely(search.threads.pool != NULL):
        begin_task(search, key_of_claim(claim), NEITHER)


cdef inline double end_claim(Search* search, double number, bint shares_result) noexcept nogil:
    """The number that the work gave, unless that was cut short because another thread had settled the claim."""
    cdef const Task* task = end_task(search) if rarely(search.threads.pool != NULL) else NULL
    if not task:
        return number
    cdef int holds = number == 0 if is_settled(number) else UNSETTLED
    holds = agreed_result(search, task, holds, shares_result and is_settled(number))
    return number if holds == UNSETTLED else settled_number(holds)
