# Search statistics, for a thread that draws the progress of a search while it runs. No answer depends on them.

from libc.stdint cimport uint64_t

from atomics cimport store_relaxed
from durak.core.rules cimport Moves
from durak.core.state cimport UNKNOWN

# Several searches may add their nodes to the same, but the moves then mean nothing.
cdef struct Statistics:
    uint64_t nodes
    Moves legal  # in the latest position, like the rest
    Moves ruled_out  # those that have failed at the question in hand
    Moves leading_to[<int>UNKNOWN]  # by outcome, if each move's is asked for


cdef inline void show_position(Statistics* statistics, Moves legal) noexcept nogil:
    cdef int outcome
    store_relaxed(&statistics.legal, legal)
    store_relaxed(&statistics.ruled_out, 0)
    for outcome in range(<int>UNKNOWN):
        store_relaxed(&statistics.leading_to[outcome], 0)
