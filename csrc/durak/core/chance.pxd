# Random numbers that are the same everywhere: Steele, Lea and Flood's SplitMix64.

from libc.stdint cimport uint8_t, uint64_t

ctypedef uint64_t Chance


cdef inline uint64_t random_bits(Chance* chance) noexcept nogil:
    chance[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = (chance[0] ^ chance[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline int random_below(Chance* chance, int count) noexcept nogil:
    return (random_bits(chance) >> 32) * count >> 32


cdef inline double random_fraction(Chance* chance) noexcept nogil:
    return <double>(random_bits(chance) >> 11) / (<uint64_t>1 << 53)


cdef inline void shuffle(Chance* chance, uint8_t* cards, int count) noexcept nogil:
    cdef int last, other
    for last in range(1, count):
        other = random_below(chance, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
