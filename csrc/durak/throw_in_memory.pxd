# What the throw-in search knows of a position between bouts without searching it.
#
# The table holds the verdicts that are still possible, a bit for each, so an entry can be a bound or a value:
#
#   bit   2              1       0
#         attacker out   drawn   defender out

from libc.stdint cimport uint64_t

from bits cimport bit_count, extract_bits, lowest_bit
from durak.cards cimport DECK, Cards, jokers, of_ranks, ranks_in
from durak.rules cimport DEFENDER_OUT, PLAY_ON
from durak.search cimport Search
from durak.table cimport MISS, Key, table_find, table_store
from durak.throw_in_endgame cimport evident_verdict

cdef enum:
    ANY_VERDICT = 0b111


cdef inline Key key_of(Cards attacker, Cards defender, int left) noexcept nogil:
    """Once the stock is empty, the ranks that nobody holds are squeezed out, so that like endgames share a key."""
    if left:
        return Key(attacker | <uint64_t>left << DECK, defender)
    cdef Cards ranks = ranks_in(attacker | defender)
    cdef Cards live = of_ranks(ranks) | jokers()
    return Key(extract_bits(attacker, live) | <uint64_t>bit_count(ranks) << DECK + 6, extract_bits(defender, live))


cdef inline int recall(Search* search, Cards attacker, Cards defender, int left, int goal) noexcept nogil:
    """A bound that settles whether the attacker reaches the goal, or PLAY_ON if none is known."""
    cdef int evident = PLAY_ON if left else evident_verdict(attacker, defender)
    if evident != PLAY_ON:
        return evident
    cdef int possible = table_find(&search.table, key_of(attacker, defender, left))
    search.counters.probes += 1
    if possible == MISS:
        return PLAY_ON
    cdef int least = DEFENDER_OUT + lowest_bit(possible)
    cdef int most = DEFENDER_OUT + (possible > 0b1) + (possible > 0b11)
    if least < goal <= most:
        return PLAY_ON
    search.counters.hits += 1
    return least if least >= goal else most


cdef inline void remember(
    Search* search, Cards attacker, Cards defender, int left, int goal, int bound, uint64_t nodes
) noexcept nogil:
    cdef Key key = key_of(attacker, defender, left)
    cdef int bit = 1 << bound - DEFENDER_OUT
    cdef int possible = ANY_VERDICT & (-bit if bound >= goal else 2 * bit - 1)
    # MISS has every bit set, so it rules nothing out.
    table_store(&search.table, key, possible & table_find(&search.table, key), nodes)
