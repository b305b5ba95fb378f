# The transposition table: remembers short answers under keys that are compared whole, so a hit is never wrong.
#
# A search starts on a small part of the table, which stays in the cache, and doubles that part as it fills.
#
# Threads may share the entries, each through its own copy of the struct. docs/proofs/threads.md shows that is exact.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from atomics cimport load_relaxed, rarely, store_relaxed, store_release, swap_acquire
from bits cimport advise_huge_pages, compile_time_check, highest_bit

cdef enum:
    MISS = -1
    WAYS = 4  # entries in a bucket, which is one cache line
    CACHE_LINE = 64
    FIRST_BUCKETS = 1 << 10

# The fields of `Entry.rest`:   63 .. 56     55 .. 51   50 .. 40   39 .. 0
#                               generation   cost       answer     the key's second word
cdef enum:
    SECOND_WORD_BITS = 40
    ANSWER_SHIFT = SECOND_WORD_BITS
    ANSWER_MASK = (1 << 11) - 1
    COST_SHIFT = 51
    HIGHEST_COST = 31
    GENERATION_SHIFT = 56
    GENERATIONS = 1 << 8
    LOCKED = 1  # in place of all of them, while a thread reads or writes the entry; its generation is 0

cdef struct Key:
    uint64_t first
    uint64_t second  # at most SECOND_WORD_BITS

cdef struct Entry:
    uint64_t first
    uint64_t rest

cdef struct TranspositionTable:
    void* block
    Entry* entries
    size_t capacity  # in buckets, like the next two; all are powers of two
    size_t in_use
    size_t ever_used
    size_t stores
    uint64_t generation  # entries of any other count as empty; never 0, which fresh memory holds
    int sharers  # how many threads use the entries, or 0 if only one does


cdef inline bint table_open(TranspositionTable* table, size_t size) noexcept nogil:
    """Reserve buckets of at most `size` bytes but at least one. Pages are lent as they are touched."""
    compile_time_check(WAYS * sizeof(Entry) == CACHE_LINE)
    table.capacity = 1
    while table.capacity <= size // (2 * CACHE_LINE):
        table.capacity *= 2
    table.block = calloc(table.capacity + 1, CACHE_LINE)
    table.entries = <Entry*>((<size_t>table.block + CACHE_LINE - 1) & ~<size_t>(CACHE_LINE - 1))
    table.in_use = table.ever_used = table.stores = table.generation = table.sharers = 0
    if table.block:
        advise_huge_pages(table.entries, table.capacity * CACHE_LINE)
    return table.block != NULL


cdef inline void table_close(TranspositionTable* table) noexcept nogil:
    free(table.block)


cdef inline void table_forget(TranspositionTable* table) noexcept nogil:
    """Empty the table: in constant time, but for when the generation wraps around."""
    if table.stores:  # or a table that short searches never touched would be wiped, and so take up memory
        table.ever_used = max(table.ever_used, table.in_use)
    table.generation += 1
    if table.generation == GENERATIONS:
        memset(table.entries, 0, table.ever_used * CACHE_LINE)
        table.generation, table.ever_used = 1, 0
    table.in_use = min(table.capacity, <size_t>FIRST_BUCKETS)
    table.stores = 0


cdef inline uint64_t hash_of(Key key) noexcept nogil:
    """32 bits, which only say where to look."""
    cdef uint64_t mixed = key.first * 0x9E3779B97F4A7C15ULL ^ key.second * 0xD6E8FEB86659FD93ULL
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93ULL >> 32


cdef inline Entry* bucket_of(const TranspositionTable* table, Key key) noexcept nogil:
    return table.entries + WAYS * (hash_of(key) & (table.in_use - 1))


cdef inline bint holds(const TranspositionTable* table, const Entry* entry, Key key) noexcept nogil:
    cdef uint64_t answer_and_cost = (<uint64_t>1 << GENERATION_SHIFT) - (<uint64_t>1 << ANSWER_SHIFT)
    cdef uint64_t rest = key.second | table.generation << GENERATION_SHIFT
    return load_relaxed(&entry.first) == key.first and (load_relaxed(&entry.rest) ^ rest) & ~answer_and_cost == 0


cdef inline int table_find(const TranspositionTable* table, Key key) noexcept nogil:
    """The stored answer, or MISS."""
    cdef Entry* bucket = bucket_of(table, key)
    cdef int way
    for way in range(WAYS):
        if holds(table, bucket + way, key):
            if rarely(table.sharers):
                return read_under_lock(table, bucket + way, key)
            return answer_in(bucket + way)
    return MISS


cdef inline int answer_in(const Entry* entry) noexcept nogil:
    return entry.rest >> ANSWER_SHIFT & ANSWER_MASK


cdef inline int read_under_lock(const TranspositionTable* table, Entry* entry, Key key) noexcept nogil:
    """The two words that seemed to hold the key may have been of different entries."""
    cdef Entry copy = Entry(0, swap_acquire(&entry.rest, LOCKED))
    if copy.rest == LOCKED:
        return MISS
    copy.first = load_relaxed(&entry.first)
    store_release(&entry.rest, copy.rest)
    return answer_in(&copy) if holds(table, &copy, key) else MISS


cdef inline void write_under_lock(Entry* place, Entry entry) noexcept nogil:
    """If another thread has the lock, the answer is dropped, so that no thread ever waits."""
    if swap_acquire(&place.rest, LOCKED) != LOCKED:
        store_relaxed(&place.first, entry.first)
        store_release(&place.rest, entry.rest)


cdef inline void table_store(TranspositionTable* table, Key key, int answer, uint64_t nodes) noexcept nogil:
    """Remember an answer that took `nodes` to find, in place of the key's last one or else the bucket's cheapest."""
    compile_time_check(ANSWER_MASK < 1 << COST_SHIFT - ANSWER_SHIFT)
    compile_time_check(HIGHEST_COST < 1 << GENERATION_SHIFT - COST_SHIFT)
    compile_time_check(GENERATIONS <= 1 << 64 - GENERATION_SHIFT)
    cdef uint64_t cost = min(highest_bit(nodes | 1), <int>HIGHEST_COST)
    cdef Entry entry = Entry(
        key.first,
        key.second | <uint64_t>answer << ANSWER_SHIFT | cost << COST_SHIFT | table.generation << GENERATION_SHIFT)
    if rarely(table.sharers):
        table.stores += table.sharers  # as the others store about as much
        write_under_lock(place_for(table, key), entry)
        return
    table.stores += 1
    if is_crowded(table):
        grow(table)
    place_for(table, key)[0] = entry


cdef inline bint is_crowded(const TranspositionTable* table) noexcept nogil:
    return table.stores > 2 * table.in_use and table.in_use < table.capacity


cdef inline Entry* place_for(const TranspositionTable* table, Key key) noexcept nogil:
    cdef Entry* bucket = bucket_of(table, key)
    cdef int way, least = 0
    for way in range(WAYS):
        if holds(table, bucket + way, key):
            return bucket + way
        if worth(table, bucket + way) < worth(table, bucket + least):
            least = way
    return bucket + least


cdef inline uint64_t worth(const TranspositionTable* table, const Entry* entry) noexcept nogil:
    # Generation and cost are the top bits. Empty entries are all alike, so that past deals never change a node count.
    return max(load_relaxed(&entry.rest), table.generation << GENERATION_SHIFT)


cdef inline void grow(TranspositionTable* table) noexcept nogil:
    table.in_use *= 2
    move_entries(table, 0, table.in_use // 2)


cdef inline void move_entries(const TranspositionTable* table, size_t first_bucket, size_t end_bucket) noexcept nogil:
    """Once the part in use has doubled, each entry either stays or moves to the same place in the new half."""
    cdef size_t i, half = WAYS * table.in_use // 2
    cdef Entry* entry
    cdef Key key
    for i in range(WAYS * first_bucket, WAYS * end_bucket):
        entry = table.entries + i
        key = Key(entry.first, entry.rest & ((<uint64_t>1 << ANSWER_SHIFT) - 1))
        if entry.rest >> GENERATION_SHIFT == table.generation and bucket_of(table, key) >= table.entries + half:
            entry[half] = entry[0]
            entry.rest = 0
