# A bout with throw-ins as the search sees it: sets of cards only, since the order in which they were laid changes
# nothing that follows. Each move returns a new bout.

from bits cimport bit_count
from durak.cards cimport Cards, only
from durak.rules cimport Rules, bout_limit, leads, throw_ins
from durak.state cimport State, on_table, room as room_in

cdef struct Bout:
    Cards attacker
    Cards defender  # with the table's cards, once he has taken
    Cards table
    Cards playable  # what the attacker may lead or add
    int room  # how many more attack cards the bout allows
    int left  # in the stock


cdef inline Bout new_bout(const Rules* rules, Cards attacker, Cards defender, int left) noexcept nogil:
    return Bout(attacker, defender, 0, leads(attacker), bout_limit(rules, defender), left)


cdef inline Bout under_way(Cards attacker, Cards defender, Cards table, int room, int left) noexcept nogil:
    return Bout(attacker, defender, table, throw_ins(attacker, table) if room else 0, room, left)


cdef inline Bout attacked(const Bout* bout, int card) noexcept nogil:
    return under_way(bout.attacker ^ only(card), bout.defender, bout.table | only(card), bout.room - 1, bout.left)


cdef inline Bout answered(const Bout* bout, int card) noexcept nogil:
    return under_way(bout.attacker, bout.defender ^ only(card), bout.table | only(card), bout.room, bout.left)


cdef inline Bout taken(const Bout* bout) noexcept nogil:
    return Bout(bout.attacker, bout.defender | bout.table, bout.table, bout.playable, bout.room, bout.left)


cdef inline Bout piled(const Bout* bout, Cards cards) noexcept nogil:
    """Add cards for a defender who has taken."""
    cdef int room = bout.room - bit_count(cards)
    cdef Cards playable = bout.playable ^ cards if room else 0
    return Bout(bout.attacker ^ cards, bout.defender | cards, bout.table, playable, room, bout.left)


cdef inline Bout bout_of(const State* state) noexcept nogil:
    if not state.attack_count:
        return new_bout(&state.rules, state.attacker, state.defender, state.left)
    cdef Bout bout = under_way(state.attacker, state.defender, on_table(state), room_in(state), state.left)
    return taken(&bout) if state.taking else bout
