from libc.stdint cimport int8_t, int16_t, uint8_t, uint32_t, uint64_t


cdef extern from "bits.h" nogil:
    # Fails the build unless one comparison of constants holds. It runs no code.
    void compile_time_check(bint holds)

    int bit_count(uint64_t bits)

    # The index of the lowest or highest set bit; there must be one.
    int lowest_bit(uint64_t bits)
    int highest_bit(uint64_t bits)

    # Carries bits from the places set in `source` to those set in `target`, the nth lowest to the nth lowest.
    uint64_t map_bits(uint64_t bits, uint64_t source, uint64_t target)
    bint MAPS_BITS_AT_ONCE  # if not, that is a loop

    # A bit for each of so many bytes that, taken as signed, is above the floor.
    enum: BYTES_COMPARED
    uint64_t bytes_above(const uint8_t* bytes, int8_t floor)

    # Bytes side by side. Their sums wrap around; their distance is the sum of the lanes' absolute differences.
    enum: VECTOR_LANES
    ctypedef struct Vector:
        pass
    Vector vector_sum(Vector a, Vector b)
    Vector vector_difference(Vector a, Vector b)
    uint32_t vector_distance(Vector a, Vector b)

    # 16-bit integers side by side.
    enum: LANES
    ctypedef struct WideVector:
        pass

    # Adds `rows[i]` times `scales[i]` to the sum, lane by lane, for each i below `count`.
    void add_scaled_rows(WideVector* sum, const WideVector* rows, const int16_t* scales, int count)

    # The dot product, with negative values counted as zero.
    int dot_of_positives(const WideVector* values, const WideVector* weights)

    # A hint that makes random access to a large block cheaper, where the system takes it.
    void advise_huge_pages(void* memory, size_t size)

    bint cpu_runs_avx2_build()
