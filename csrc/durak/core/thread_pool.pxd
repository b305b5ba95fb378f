# The thread pool: what the threads that search one question know of one another.
# docs/proofs/threads.md explains it.

from libc.stdint cimport uint64_t

from atomics cimport load_relaxed, store_relaxed
from durak.core.rules cimport NEITHER, Side
from durak.core.transposition_table cimport MISS, Key, TranspositionTable, hash_of, table_find

cdef enum:
    LONGEST_PATH = 256  # in moves; a thread keeps any deeper ones to itself
    NO_DEPTH = -1
    MARKS = 1 << 13

# A move that a thread is searching.
cdef struct Task:
    Key key
    uint64_t nodes_before
    Side likely_loser

# A thread's way down from the root. Most tasks end too soon to be worth telling the others of.
cdef struct Path:
    int depth
    int large  # so many of the first tasks have outlasted a poll, or were another thread's too. Their moves are public
    int overtaken_at  # the search is unwinding to the task at this depth, whose result is on the board; or NO_DEPTH
    int posted  # that result
    TranspositionTable board  # the results of public tasks; all threads' copies share the entries
    Task tasks[LONGEST_PATH]

cdef struct ThreadPool:
    volatile bint dismissed
    uint64_t marks[MARKS]  # the hashes of the public tasks under way


cdef inline Side likely_loser(const Path* path) noexcept nogil:
    return path.tasks[path.depth - 1].likely_loser if 0 < path.depth <= LONGEST_PATH else NEITHER


cdef inline uint64_t* mark_for(ThreadPool* pool, Key key) noexcept nogil:
    return pool.marks + hash_of(key) % MARKS


cdef inline bint is_busy(ThreadPool* pool, Key key) noexcept nogil:
    """Whether some thread seems to be searching the move. This only ever changes the order of the moves."""
    return load_relaxed(mark_for(pool, key)) == hash_of(key)


cdef inline void mark(ThreadPool* pool, Key key) noexcept nogil:
    """A mark that is there already is older, and so most likely that of a larger task."""
    if not load_relaxed(mark_for(pool, key)):
        store_relaxed(mark_for(pool, key), hash_of(key))


cdef inline void unmark(ThreadPool* pool, Key key) noexcept nogil:
    if is_busy(pool, key):
        store_relaxed(mark_for(pool, key), 0)


cdef inline void publish_path(ThreadPool* pool, Path* path) noexcept nogil:
    while path.large < min(path.depth, <int>LONGEST_PATH):
        mark(pool, path.tasks[path.large].key)
        path.large += 1


cdef inline bint is_overtaken(Path* path, int first_depth) noexcept nogil:
    """Whether the result of a task on the path has been posted. If so, the path notes the nearest to the root."""
    cdef int depth
    for depth in range(first_depth, min(path.depth, <int>LONGEST_PATH)):
        path.posted = table_find(&path.board, path.tasks[depth].key)
        if path.posted != MISS:
            path.overtaken_at = depth
            return True
    return False
