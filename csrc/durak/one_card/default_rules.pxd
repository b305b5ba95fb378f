# The search with the default rules as constants, so that it tests no switch.

from durak.core.rules cimport JOKERS, Rules
from durak.one_card.move_ordering cimport order_of
from durak.one_card.transpositions cimport store
from durak.one_card.walk cimport Walk

cdef enum:
    DEFAULT_RULES = JOKERS


cdef inline Rules rules_of(const Walk* walk) noexcept nogil:
    return DEFAULT_RULES


include "alpha_beta.pxi"
