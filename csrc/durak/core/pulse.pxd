# What a search shows of itself while it runs, to a thread that draws its progress. No answer depends on it.

from libc.stdint cimport uint64_t

from atomics cimport store_relaxed
from durak.core.rules cimport Moves
from durak.core.state cimport UNKNOWN

# Several searches may add their nodes to one pulse, but its moves then mean nothing.
cdef struct Pulse:
    uint64_t nodes
    Moves legal  # in the latest position, like the rest
    Moves ruled_out  # those that have failed at the question in hand
    Moves leading_to[<int>UNKNOWN]  # by outcome, if each move's is asked for


cdef inline void show_position(Pulse* pulse, Moves legal) noexcept nogil:
    cdef int outcome
    store_relaxed(&pulse.legal, legal)
    store_relaxed(&pulse.ruled_out, 0)
    for outcome in range(<int>UNKNOWN):
        store_relaxed(&pulse.leading_to[outcome], 0)
