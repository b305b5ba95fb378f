# What the throw-in search knows of a position between bouts without searching it.
#
# The transposition table holds the verdicts that are still possible, a bit for each, so an entry is a bound or a value:
#
#   bit   2              1       0
#         attacker out   drawn   defender out

from libc.stdint cimport uint64_t

from bits cimport MAPS_BITS_AT_ONCE, bit_count, compile_time_check, lowest_bit, map_bits
from durak.core.cards cimport DECK, WHOLE_SUIT, Cards, jokers, of_ranks, ranks_in
from durak.core.rules cimport (
    BOTH_OUT_DRAWS, DEFENDER_OUT, JOKERS, MAY_TAKE, REFILL_EVERY_BOUT, SHORT_DECK, SHORT_FIRST_BOUT, THROW_INS,
    TRANSFERS, Hands, Rules, within,
)
from durak.core.search cimport Search
from durak.core.transposition_table cimport ANSWER_MASK, MISS, SECOND_WORD_BITS, Key, table_find, table_store
from durak.throw_in.endgame cimport NOT_KNOWN, evident_verdict

cdef enum:
    ANY_VERDICT = 0b111
    DEAD_RANK_RULES = (
        JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | TRANSFERS | SHORT_DECK | SHORT_FIRST_BOUT)

# A key's second word is the defender's hand. Its first is the attacker's, then these fields:
cdef enum:
    STOCK_SHIFT = DECK
    TAG_SHIFT = STOCK_SHIFT + 6  # zero here; those who ask something else of a position tag its key


cdef inline Key key_of(Rules rules, Hands hands) noexcept nogil:
    """Once the stock is empty, the ranks that nobody holds are squeezed out, so that like endgames share a key."""
    compile_time_check(<int>DECK <= <int>SECOND_WORD_BITS)
    compile_time_check(DECK < 1 << TAG_SHIFT - STOCK_SHIFT)
    if hands.left or not within(rules, DEAD_RANK_RULES):
        return Key(hands.attacker | <uint64_t>hands.left << STOCK_SHIFT, hands.defender)
    cdef Cards ranks = ranks_in(hands.attacker | hands.defender)
    cdef Cards below, highest = WHOLE_SUIT & ~(WHOLE_SUIT >> bit_count(ranks))
    if MAPS_BITS_AT_ONCE:
        return Key(
            map_bits(hands.attacker, of_ranks(ranks) | jokers(), of_ranks(highest) | jokers()),
            map_bits(hands.defender, of_ranks(ranks) | jokers(), of_ranks(highest) | jokers()))
    cdef Cards dead = WHOLE_SUIT & ~ranks & -(ranks & -ranks)
    while dead:
        below = of_ranks((dead & -dead) - 1)
        hands.attacker += hands.attacker & below  # which moves those cards up a rank
        hands.defender += hands.defender & below
        dead &= dead - 1
    return Key(hands.attacker, hands.defender)


cdef inline int probe(Search* search, Hands hands, int goal) noexcept nogil:
    """A bound that settles whether the attacker reaches the goal, or NOT_KNOWN."""
    cdef int evident = evident_verdict(search.rules, &search.stock, hands)
    if evident != NOT_KNOWN:
        return evident
    cdef int possible = table_find(&search.table, key_of(search.rules, hands))
    search.counters.probes += 1
    if possible == MISS:
        return NOT_KNOWN
    cdef int least = DEFENDER_OUT + lowest_bit(possible)
    cdef int most = DEFENDER_OUT + (possible > 0b1) + (possible > 0b11)
    if least < goal <= most:
        return NOT_KNOWN
    search.counters.hits += 1
    return least if least >= goal else most


cdef inline void store(Search* search, Hands hands, int goal, int bound, uint64_t nodes) noexcept nogil:
    if search.stopped:
        return
    cdef Key key = key_of(search.rules, hands)
    compile_time_check(<int>ANY_VERDICT <= <int>ANSWER_MASK)
    cdef int bit = 1 << bound - DEFENDER_OUT
    cdef int possible = ANY_VERDICT & (-bit if bound >= goal else 2 * bit - 1)
    # MISS has every bit set, so it rules nothing out.
    table_store(&search.table, key, possible & table_find(&search.table, key), nodes)
