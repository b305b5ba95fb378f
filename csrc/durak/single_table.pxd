# How the search for one-card bouts uses the table. It probes several times for each node, so a key has just one
# place, where the newest answer wins.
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

from bits cimport extract_bits, insert_zeros, lowest_bit
from durak.cards cimport DECK, Cards
from durak.single_node cimport Node, Walk
from durak.table cimport GENERATION_SHIFT, WAYS, Entry, Table

cdef enum:
    FIRST_ENTRIES = 1 << 15  # these fit the processor's second cache
    NODES_AN_ENTRY = 4  # the part in use doubles when the search has made this many

# What is known of the attacker's fate. Any value above these means nothing is.
cdef enum:
    LOST = 0
    WON = 1

ctypedef uint64_t Knowledge


cdef inline uint64_t gaps() noexcept nogil:
    """One at each end, and one between suits. A joker is a suit of its own."""
    return 1ULL | 1ULL << 10 | 1ULL << 20 | 1ULL << 30 | 1ULL << 40 | 1ULL << 42 | 1ULL << 44


cdef inline void prepare_table(Walk* walk) noexcept nogil:
    cdef Table* table = &walk.search.table
    cdef int left
    for left in range(DECK + 1):
        walk.stock_and_gaps[left] = insert_zeros(walk.search.undrawn[left], gaps()) | gaps()
    walk.stamp = (2 * table.generation + walk.last_attacker_wins_draw) << (GENERATION_SHIFT - 1)
    use_buckets(walk, max(table.in_use, min(table.capacity, <size_t>(FIRST_ENTRIES // WAYS))))


cdef inline void use_buckets(Walk* walk, size_t count) noexcept nogil:
    cdef Table* table = &walk.search.table
    table.in_use = count
    table.ever_used = max(table.ever_used, count)
    walk.hash_shift = 64 - lowest_bit(WAYS * count)


cdef inline void grow_if_crowded(Walk* walk) noexcept nogil:
    """Each place splits in two, and its entry is copied to both."""
    cdef Table* table = &walk.search.table
    cdef size_t place
    if walk.search.counters.nodes > NODES_AN_ENTRY * WAYS * table.in_use and table.in_use < table.capacity:
        use_buckets(walk, 2 * table.in_use)
        for place in reversed(range(WAYS * table.in_use)):
            table.entries[place] = table.entries[place // 2]


cdef inline Entry* find_place(const Walk* walk, Node node, Entry* entry) noexcept nogil:
    """Also fills in the node's entry, with the answer LOST in the lowest bit of `rest`."""
    cdef Cards hands = node.attacker | node.defender
    cdef uint64_t stock = walk.stock_and_gaps[node.left]
    cdef uint64_t shape = extract_bits(stock, stock | insert_zeros(hands, gaps()))
    cdef uint64_t owners = extract_bits(node.attacker, hands)
    entry[0] = Entry(shape, 2 * owners + walk.stamp)
    return walk.search.table.entries + ((shape ^ owners << 36) * 0x9E3779B97F4A7C15ULL >> walk.hash_shift)


cdef inline Knowledge recall(Walk* walk, Node node) noexcept nogil:
    cdef Entry wanted
    cdef const Entry* found = find_place(walk, node, &wanted)
    # Every shape is odd, so only the answer can make the difference exactly 1.
    cdef Knowledge difference = found.first ^ wanted.first | found.rest ^ wanted.rest
    walk.search.counters.probes += 1
    if difference <= WON:
        walk.search.counters.hits += 1
    return difference


cdef inline void remember(Walk* walk, Node node, bint won) noexcept nogil:
    cdef Entry entry
    cdef Entry* place = find_place(walk, node, &entry)
    place[0] = Entry(entry.first, entry.rest + won)
    grow_if_crowded(walk)
