# How a thread of the pool tells the others which moves it is on, and takes over the results that they find first.
#
# A search begins a task before a move and ends it afterwards, whether or not it has been stopped.

from durak.core.rules cimport Side
from durak.core.search cimport Search, search_until, stop
from durak.core.thread_pool cimport LONGEST_PATH, NO_DEPTH, Path, Task, is_busy, is_overtaken, mark, unmark
from durak.core.transposition_table cimport Key, table_store


cdef inline bint has_company(const Search* search) noexcept nogil:
    """Whether other threads may be at this node too. If so, the tasks of its moves are public."""
    return search.threads.path.depth == search.threads.path.large < LONGEST_PATH and not search.stopped


cdef inline void begin_task(Search* search, Key key, Side likely_loser) noexcept nogil:
    cdef Path* path = search.threads.path
    cdef Task* task
    cdef bint is_public = has_company(search)
    if path.depth < LONGEST_PATH:
        task = path.tasks + path.depth
        task.key, task.nodes_before, task.likely_loser = key, search.counters.nodes, likely_loser
    path.depth += 1
    if not is_public:
        return
    if is_overtaken(path, path.depth - 1):
        stop(search)
    elif is_busy(search.threads.pool, key):
        path.large += 1
    else:
        mark(search.threads.pool, key)


cdef inline const Task* end_task(Search* search) noexcept nogil:
    """The task if it was public, and must then be given to `agreed_result`; or NULL."""
    cdef Path* path = search.threads.path
    path.depth -= 1
    if path.depth > path.large or path.depth >= LONGEST_PATH:
        return NULL
    path.large = path.depth
    unmark(search.threads.pool, path.tasks[path.depth].key)
    return &path.tasks[path.depth]


cdef inline int agreed_result(Search* search, const Task* task, int result, bint holds_for_all) noexcept nogil:
    """Post this thread's result. Or, if the search was stopped because another's was there, go on with that."""
    cdef Path* path = search.threads.path
    if path.depth == path.overtaken_at:
        path.overtaken_at = NO_DEPTH
        search_until(search, search.stopping.deadline)
        return path.posted
    if holds_for_all and not search.stopped:
        table_store(&path.board, task.key, result, search.counters.nodes - task.nodes_before)
    return result
