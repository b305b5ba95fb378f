# What the jokers decide when the defender may take. A joker cannot be led, so an attacker who holds one never goes out
# against a defender who takes every card. docs/proofs/durnius.md has the proofs.

from bits cimport bit_count
from durak.core.cards cimport jokers
from durak.core.rules cimport FULL_HAND, MAY_TAKE, Rules
from durak.one_card.node cimport Node, attacker_of, defender_of


cdef inline bint is_stuck_with_joker(Rules rules, Node node) noexcept nogil:
    """Whether the attacker loses because he holds a joker, or can be made to draw one. The node must follow a bout."""
    if not rules & MAY_TAKE or not node.attacker_and_stock & jokers():
        return False
    cdef bint taker_never_draws = bit_count(attacker_of(node) | defender_of(node)) >= FULL_HAND
    return taker_never_draws or attacker_of(node) & jokers() != 0


cdef inline bint defender_dares_not_beat(Rules rules, Node node) noexcept nogil:
    """Whether the attacker wins because the defender holds both jokers, and would be stuck with one if he attacked."""
    return rules & MAY_TAKE != 0 and defender_of(node) & jokers() == jokers()
