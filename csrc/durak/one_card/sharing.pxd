# How threads divide the leads of the large nodes among them. docs/proofs/threads.md explains it.

from libc.stdint cimport uint64_t

from bits cimport lowest_bit
from durak.core.cards cimport DECK, Cards, only
from durak.core.rules cimport NEITHER
from durak.core.tasks cimport agreed_result, begin_task, end_task, has_company
from durak.core.thread_pool cimport Task, is_busy
from durak.core.transposition_table cimport Key
from durak.one_card.node cimport Node
from durak.one_card.walk cimport Walk


cdef inline Key key_of_lead(Node node, uint64_t card) noexcept nogil:
    return Key(node.attacker_and_stock | card << <int>DECK, node.defender_and_stock)


cdef inline Cards free_leads(Walk* walk, Node node, Cards cards) noexcept nogil:
    """Those that no other thread seems to be searching, or if there are none, all."""
    cdef Cards free = cards, rest = cards if has_company(&walk.search) else 0
    while rest:
        if is_busy(walk.search.threads.pool, key_of_lead(node, lowest_bit(rest))):
            free ^= only(lowest_bit(rest))
        rest &= rest - 1
    return free or cards


cdef inline void begin_lead(Walk* walk, Node node, Py_ssize_t card) noexcept nogil:
    begin_task(&walk.search, key_of_lead(node, card), NEITHER)


cdef inline bint end_lead(Walk* walk, bint won) noexcept nogil:
    """Whether the lead wins: as its search said, unless that was cut short because another thread had the answer."""
    cdef const Task* task = end_task(&walk.search)
    return agreed_result(&walk.search, task, won, True) if task else won
