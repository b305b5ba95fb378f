# The search under any switches.

from durak.core.rules cimport Rules
from durak.one_card.move_ordering cimport order_of
from durak.one_card.transpositions cimport store
from durak.one_card.walk cimport Walk


cdef inline Rules rules_of(const Walk* walk) noexcept nogil:
    return walk.search.rules


include "alpha_beta.pxi"
