# What the search for one-card bouts remembers. It looks up several children of each node, and does so in a small cache
# of one-word entries, where the newest wins its place. Only a long search turns to the table too, for its large nodes.
#
# A key leaves out the discarded cards, so it covers every position that differs only in which ranks are gone:
#
#     a suit, low to high    6 7 8 9 T J Q K A  gap      a: the attacker's    s: in the stock
#                            . a . s d . . a .           d: the defender's    .: discarded
#     shape                    0   1 0     0     1       for each card in play: is it in the stock?
#     owners                   1     0     1             for each card in a hand: is it the attacker's?
#
# A gap counts as a card of the stock. The number of ones says which cards the stock has, and so where each suit ends.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from bits cimport bit_count, extract_bits, insert_zeros
from durak.core.cards cimport DECK, Cards
from durak.one_card.node cimport Node, Walk
from durak.core.table cimport CACHE_BITS, CACHE_WORDS, MISS, Key, Table, table_find, table_store

cdef enum:
    SHAPE_BITS = DECK + 7
    MOST_CACHED_CARDS = 64 - SHAPE_BITS  # in the two hands
    LARGE_NODE = 12  # cards in play

# What is known of the attacker's fate. Any value above these means that nothing is.
cdef enum:
    LOST = 0
    WON = 1

ctypedef uint64_t Knowledge


cdef inline uint64_t gaps() noexcept nogil:
    """One at each end, and one between suits. A joker is a suit of its own."""
    return 1ULL | 1ULL << 10 | 1ULL << 20 | 1ULL << 30 | 1ULL << 40 | 1ULL << 42 | 1ULL << 44


cdef inline void prepare_memory(Walk* walk) noexcept nogil:
    cdef Table* table = &walk.search.table
    cdef int left
    for left in range(DECK + 1):
        walk.stock_and_gaps[left] = insert_zeros(walk.search.stock.undrawn[left], gaps()) | gaps()
    if table.cached_question != walk.last_attacker_wins_draw:
        table.cached_question = walk.last_attacker_wins_draw
        memset(table.cache, 0, CACHE_WORDS * sizeof(uint64_t))


cdef inline uint64_t shape(const Walk* walk, Node node) noexcept nogil:
    cdef uint64_t stock = walk.stock_and_gaps[node.left]
    return extract_bits(stock, stock | insert_zeros(node.attacker | node.defender, gaps()))


cdef inline uint64_t owners(Node node) noexcept nogil:
    return extract_bits(node.attacker, node.attacker | node.defender)


cdef inline uint64_t word_for(const Walk* walk, Node node) noexcept nogil:
    """The cache's entry if the attacker loses. Its lowest bit, which is always a gap, is flipped if he wins."""
    return shape(walk, node) | owners(node) << SHAPE_BITS


cdef inline uint64_t* place_of(const Walk* walk, uint64_t word) noexcept nogil:
    return walk.search.table.cache + (word * 0x9E3779B97F4A7C15ULL >> (64 - CACHE_BITS))


cdef inline Knowledge recall(Walk* walk, Node node) noexcept nogil:
    cdef uint64_t word = word_for(walk, node)
    cdef Knowledge known = place_of(walk, word)[0] ^ word
    walk.search.counters.probes += 1
    if known <= WON:
        walk.search.counters.hits += 1
    return known


cdef inline void remember(Walk* walk, Node node, bint won) noexcept nogil:
    cdef uint64_t word = word_for(walk, node)
    # Larger hands overflow the word. Their shapes are never stored, so they are never recalled.
    if bit_count(node.attacker | node.defender) <= MOST_CACHED_CARDS:
        place_of(walk, word)[0] = word ^ won


cdef inline bint needs_table(const Walk* walk, Node node) noexcept nogil:
    return (walk.search.counters.nodes > CACHE_WORDS
            and bit_count(node.attacker | node.defender) + node.left >= LARGE_NODE)


cdef inline Key key_for(const Walk* walk, Node node) noexcept nogil:
    return Key(shape(walk, node), 2 * owners(node) + walk.last_attacker_wins_draw)


cdef inline int recall_from_table(Walk* walk, Node node) noexcept nogil:
    """WON, LOST or MISS."""
    cdef int answer = table_find(&walk.search.table, key_for(walk, node))
    walk.search.counters.probes += 1
    walk.search.counters.hits += answer != MISS
    return answer


cdef inline void remember_in_table(Walk* walk, Node node, bint won, uint64_t nodes) noexcept nogil:
    table_store(&walk.search.table, key_for(walk, node), won, nodes)
