# Where positions can repeat, this search finds only proofs that end. A line that comes round again is left to
# alpha-beta, which can tell an endless draw. So is one that grows too long for the call stack.

from libc.stdint cimport uint64_t

from durak.core.repetition_stack cimport NOWHERE, RepetitionStack, stack_find, stack_pop, stack_push
from durak.core.rules cimport may_repeat
from durak.core.search cimport Search
from durak.core.transposition_table cimport Key
from durak.proof_number.claim cimport Claim, key_of_claim
from durak.throw_in.bout cimport hands_of
from durak.throw_in.sharing cimport UNBEATEN_SHIFT

cdef enum:
    CLAIMED = 2  # added to a goal on the repetition stack, so that alpha-beta does not take the step for its own
    DEPTH_SHARE = 4  # this search may use a quarter of the stack's depth, which always leaves alpha-beta some


cdef inline void enter(Search* search, const Claim* claim) noexcept nogil:
    """Between bouts, like the rest."""
    if may_repeat(search.rules):
        stack_push(&search.repetitions, hands_of(&claim.node.bout), CLAIMED + claim.goal, False)
        search.repetitions.depth += 1


cdef inline void leave(Search* search) noexcept nogil:
    if may_repeat(search.rules):
        stack_pop(&search.repetitions)
        search.repetitions.depth -= 1


cdef inline bint may_be_circling(const Search* search, const Claim* claim) noexcept nogil:
    cdef const RepetitionStack* stack = &search.repetitions
    return may_repeat(search.rules) and (
        stack.depth >= stack.deepest // DEPTH_SHARE
        or stack_find(stack, hands_of(&claim.node.bout), CLAIMED + claim.goal) != NOWHERE)


cdef inline Key key_of_circle(const Claim* claim) noexcept nogil:
    """It has a proof number of its own. No other key between bouts has an unbeaten card."""
    cdef Key key = key_of_claim(claim)
    return Key(key.first | <uint64_t>1 << UNBEATEN_SHIFT, key.second)
