from libc.stdint cimport uint64_t


cdef extern from "bits.h" nogil:
    int bit_count(uint64_t bits)

    # The index of the lowest set bit; there must be one.
    int lowest_bit(uint64_t bits)

    # The bits that `mask` selects, packed together at the low end.
    uint64_t extract_bits(uint64_t bits, uint64_t mask)

    # A hint that makes random access to a large block cheaper, where the system takes it.
    void advise_huge_pages(void* memory, size_t size)

    bint cpu_runs_avx2_build()
