# Once no card of the stock lies face down, counting shows both hands, and the exact solver takes over.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from durak.answers cimport outcome_of
from durak.core.knowledge cimport face_down_count
from durak.core.search cimport Deadline, Search, search_until
from durak.core.state cimport Outcome, State, result


cdef inline Outcome counted_outcome(Search* search, const State* state, uint64_t nodes) noexcept nogil:
    """UNKNOWN while the game goes on with hidden cards, or if the nodes do not suffice. The counter has those used.

    The search may have begun on any deal with this bottom card. Nothing else of a stock bears on an endgame's key, so
    all the deals that fit a view share one table.
    """
    cdef int move
    search.counters.nodes = 0
    if face_down_count(state):
        return result(state)
    search.proof_numbers.leaf_nodes = 1 << 30  # alpha-beta alone, as so short a search does not repay forecasts
    search_until(search, Deadline(INFINITY, nodes))
    return outcome_of(search, state, &move)
