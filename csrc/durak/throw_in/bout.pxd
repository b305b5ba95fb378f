# A bout as the search sees it: sets of cards, since the order in which they were laid matters only for those that are
# still to be answered. Each move returns a new bout.

from libc.stdint cimport uint64_t

from bits cimport bit_count, compile_time_check
from durak.core.cards cimport DECK, Cards, only
from durak.core.rules cimport LONGEST_BOUT, Hands, Rules, bout_limit, leads, throw_ins
from durak.core.state cimport State, limit, on_table

cdef struct Bout:
    Cards attacker
    Cards defender  # with the table's cards, once he has taken
    Cards table
    Cards playable  # what the attacker may lead or add
    int room  # how many more attack cards the bout allows
    int left  # in the stock

# The unbeaten cards in the order laid, from the lowest byte up. Each is its number plus one, so that zero is none.
ctypedef uint64_t Queue

cdef enum:
    QUEUE_BITS = 8


cdef inline Queue queue_of(int card) noexcept nogil:
    compile_time_check(DECK < 1 << QUEUE_BITS)
    compile_time_check(LONGEST_BOUT * QUEUE_BITS < 8 * sizeof(Queue))
    return card + 1


cdef inline Queue joined(Queue queue, int card) noexcept nogil:
    cdef int shift = 0
    while queue >> shift:
        shift += QUEUE_BITS
    return queue | queue_of(card) << shift


cdef inline int first_in(Queue queue) noexcept nogil:
    return queue % (1 << QUEUE_BITS) - 1


cdef inline Queue rest_of(Queue queue) noexcept nogil:
    return queue >> QUEUE_BITS


cdef inline Hands hands_of(const Bout* bout) noexcept nogil:
    return Hands(bout.attacker, bout.defender, bout.left)


cdef inline Bout new_bout(Rules rules, Hands hands) noexcept nogil:
    cdef int room = bout_limit(rules, hands.defender, bit_count(hands.attacker | hands.defender) + hands.left)
    return Bout(hands.attacker, hands.defender, 0, leads(hands.attacker), room, hands.left)


cdef inline Bout under_way(Cards attacker, Cards defender, Cards table, int room, int left) noexcept nogil:
    return Bout(attacker, defender, table, throw_ins(attacker, table) if room else 0, room, left)


cdef inline Bout attacked(const Bout* bout, int card) noexcept nogil:
    return under_way(bout.attacker ^ only(card), bout.defender, bout.table | only(card), bout.room - 1, bout.left)


cdef inline Bout answered(const Bout* bout, int card) noexcept nogil:
    return under_way(bout.attacker, bout.defender ^ only(card), bout.table | only(card), bout.room, bout.left)


cdef inline Bout transferred(Rules rules, const Bout* bout, int card) noexcept nogil:
    """The bout that the defender would have opened with the table's cards and this one."""
    cdef Bout turned = new_bout(rules, Hands(bout.defender | bout.table, bout.attacker, bout.left))
    cdef Cards table = bout.table | only(card)
    return under_way(turned.attacker ^ table, turned.defender, table, turned.room - bit_count(table), bout.left)


cdef inline Bout taken(const Bout* bout) noexcept nogil:
    return Bout(bout.attacker, bout.defender | bout.table, bout.table, bout.playable, bout.room, bout.left)


cdef inline Bout piled(const Bout* bout, Cards cards) noexcept nogil:
    """Add cards for a defender who has taken."""
    cdef int room = bout.room - bit_count(cards)
    cdef Cards playable = bout.playable ^ cards if room else 0
    return Bout(bout.attacker ^ cards, bout.defender | cards, bout.table, playable, room, bout.left)


cdef inline Bout bout_of(const State* state) noexcept nogil:
    cdef Hands hands = state.hands
    if not state.attack_count:
        return new_bout(state.rules, hands)
    cdef int room = limit(state) - state.attack_count
    cdef Bout bout = under_way(hands.attacker, hands.defender, on_table(state), room, hands.left)
    return taken(&bout) if state.taking else bout


cdef inline Queue unbeaten_in(const State* state) noexcept nogil:
    cdef Queue queue = 0
    cdef int i
    for i in range(state.defence_count, state.attack_count):
        queue = joined(queue, state.attacks[i])
    return queue
