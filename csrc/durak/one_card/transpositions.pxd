# The transposition tables of the search for one-card bouts. It probes several children of each node, and does so in a
# small cache of one-word entries, where the newest wins its place. Only a long search turns to the main table too, for
# its large nodes.
#
# A node has 76 bits. An entry holds 63 of them and the answer; its place in the cache tells the other 13.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from bits cimport bit_count, compile_time_check
from durak.core.cards cimport DECK
from durak.core.rules cimport MAY_TAKE
from durak.core.transposition_table cimport MISS, SECOND_WORD_BITS, Key, table_find, table_store
from durak.one_card.node cimport Node, in_play_at
from durak.one_card.walk cimport CACHE_BITS, CACHE_WORDS, LISTED_STORES, Walk

cdef enum:
    DEFENDER_SHIFT = DECK + 1
    DEFENDER_BITS_IN_WORD = 64 - DEFENDER_SHIFT
    LARGE_NODE = 20  # cards in play
    LARGE_NODE_IF_TAKING = 12  # a defender who may take has many more lines

# What is known of the attacker's fate. Any value above these means that nothing is.
cdef enum:
    LOST = 0
    WON = 1

ctypedef uint64_t Knowledge


cdef inline void clear_cache(Walk* walk) noexcept nogil:
    """Most endgames take less time than wiping it all would."""
    cdef uint64_t i
    if walk.stores > LISTED_STORES:
        memset(walk.cache, 0, sizeof(walk.cache))
    else:
        for i in range(walk.stores):
            walk.cache[walk.stored_at[i]] = 0
    walk.stores = 0


cdef inline uint64_t word_for(Node node) noexcept nogil:
    """The cache's entry if the attacker loses. Its lowest bit is set if he wins."""
    return 2 * node.attacker_and_stock + (node.defender_and_stock << DEFENDER_SHIFT)


cdef inline size_t place_for(Node node) noexcept nogil:
    """Nodes with one word differ in the bits that it lacks, and so in their places."""
    compile_time_check(DECK - DEFENDER_BITS_IN_WORD <= CACHE_BITS)
    cdef size_t scattered = word_for(node) * 0x9E3779B97F4A7C15ULL >> 64 - CACHE_BITS
    return scattered ^ node.defender_and_stock >> DEFENDER_BITS_IN_WORD


cdef inline Knowledge probe(const Walk* walk, Node node) noexcept nogil:
    return walk.cache[place_for(node)] ^ word_for(node)


cdef inline void store(Walk* walk, Node node, bint won) noexcept nogil:
    compile_time_check(CACHE_BITS <= 8 * sizeof(walk.stored_at[0]))
    walk.cache[place_for(node)] = word_for(node) | won
    walk.stored_at[walk.stores % LISTED_STORES] = place_for(node)
    walk.stores += 1


cdef inline bint needs_table(const Walk* walk, Node node) noexcept nogil:
    return walk.search.counters.nodes > CACHE_WORDS and bit_count(in_play_at(node)) >= (
        LARGE_NODE_IF_TAKING if walk.search.rules & MAY_TAKE else LARGE_NODE)


cdef inline Key key_for(const Walk* walk, Node node) noexcept nogil:
    compile_time_check(<int>DECK <= <int>SECOND_WORD_BITS)
    return Key(2 * node.attacker_and_stock + walk.last_attacker_wins_draw, node.defender_and_stock)


cdef inline int probe_table(Walk* walk, Node node) noexcept nogil:
    """WON, LOST or MISS."""
    cdef int answer = table_find(&walk.search.table, key_for(walk, node))
    walk.search.counters.probes += 1
    walk.search.counters.hits += answer != MISS
    return answer


cdef inline void store_in_table(Walk* walk, Node node, bint won, uint64_t nodes) noexcept nogil:
    table_store(&walk.search.table, key_for(walk, node), won, nodes)
