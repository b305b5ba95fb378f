# The search under any switches.

from durak.core.rules cimport Rules
from durak.one_card.memory cimport remember
from durak.one_card.order cimport order_of
from durak.one_card.walk cimport Walk


cdef inline Rules rules_of(const Walk* walk) noexcept nogil:
    return walk.search.rules


include "search.pxi"
