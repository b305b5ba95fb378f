# Threads that run no Python, made with the interpreter's own portable primitives.

cdef extern from "pythread.h" nogil:
    ctypedef void* PyThread_type_lock
    enum: WAIT_LOCK
    const unsigned long PYTHREAD_INVALID_THREAD_ID
    PyThread_type_lock PyThread_allocate_lock()
    int PyThread_acquire_lock(PyThread_type_lock lock, int wait)
    void PyThread_release_lock(PyThread_type_lock lock)
    void PyThread_free_lock(PyThread_type_lock lock)
    unsigned long PyThread_start_new_thread(void (*work)(void*) noexcept nogil, void* argument)

ctypedef void (*Work)(void* argument) noexcept nogil

cdef struct Thread:
    Work work
    void* argument
    PyThread_type_lock running  # held until the work is done; NULL if there is nothing to wait for


cdef inline bint start_thread(Thread* thread, Work work, void* argument) noexcept with gil:
    """False if the system has none to give. The GIL is for the interpreter's stack size, which the thread gets."""
    thread[0] = Thread(work, argument, PyThread_allocate_lock())
    if not thread.running:
        return False
    PyThread_acquire_lock(thread.running, WAIT_LOCK)
    if PyThread_start_new_thread(run_thread, thread) != PYTHREAD_INVALID_THREAD_ID:
        return True
    PyThread_release_lock(thread.running)
    join_thread(thread)
    return False


cdef inline void run_thread(void* argument) noexcept nogil:
    cdef Thread* thread = <Thread*>argument
    thread.work(thread.argument)
    PyThread_release_lock(thread.running)


cdef inline void join_thread(Thread* thread) noexcept nogil:
    if thread.running:
        PyThread_acquire_lock(thread.running, WAIT_LOCK)
        PyThread_release_lock(thread.running)
        PyThread_free_lock(thread.running)
        thread.running = NULL
