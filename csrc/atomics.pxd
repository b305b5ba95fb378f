from libc.stdint cimport uint64_t


cdef extern from "atomics.h" nogil:
    # The condition itself. It keeps the code for several threads out of the way of a search on one.
    bint rarely(bint condition)

    # Atomic operations, each with the memory order of C11 that it is named after.
    uint64_t load_relaxed(const uint64_t* word)
    void store_relaxed(uint64_t* word, uint64_t value)
    void store_release(uint64_t* word, uint64_t value)
    void add_relaxed(uint64_t* word, uint64_t value)
    void or_relaxed(uint64_t* word, uint64_t bits)
    uint64_t swap_acquire(uint64_t* word, uint64_t value)

    # Relaxed too.
    bint flag_is_set(const volatile bint* flag)
    void set_flag(volatile bint* flag)
