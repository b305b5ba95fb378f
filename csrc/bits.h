/* Intrinsics and CPU detection. Each has a plain fallback, so that one kernel source builds everywhere. */
#ifndef PYCARDS_BITS_H
#define PYCARDS_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif

/* A bit-field's width must be a constant, and not negative. Unlike _Static_assert, this is an expression. */
#define compile_time_check(holds) ((void)sizeof(struct { int check : (holds) ? 1 : -1; }))

static inline int bit_count(uint64_t bits) {
#if defined(__POPCNT__) || (defined(__GNUC__) && defined(__aarch64__))
    return __builtin_popcountll(bits);
#else
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
}

static inline int lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return bit_count(~bits & (bits - 1));
#endif
}

static inline int highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 - __builtin_clzll(bits);
#else
    int index = 0;
    while (bits >>= 1) index++;
    return index;
#endif
}

static inline uint64_t extract_bits(uint64_t bits, uint64_t mask) {
#ifdef __BMI2__
    return _pext_u64(bits, mask);
#else
    uint64_t packed = 0;
    for (bits &= mask; bits; bits &= bits - 1) packed |= (uint64_t)1 << bit_count(mask & ~bits & (bits - 1));
    return packed;
#endif
}

static inline uint64_t insert_zeros(uint64_t bits, uint64_t gaps) {
#ifdef __BMI2__
    return _pdep_u64(bits, ~gaps);
#else
    for (; gaps; gaps &= gaps - 1) bits += bits & (gaps | -gaps);
    return bits;
#endif
}

#define LANES 16
#ifdef __SSE2__
typedef __m128i Vector;

static inline Vector vector_at(const uint8_t *lanes) { return _mm_loadu_si128((const __m128i *)lanes); }

static inline Vector vector_sum(Vector a, Vector b) { return _mm_add_epi8(a, b); }

static inline uint32_t vector_distance(Vector a, Vector b) {
    Vector halves = _mm_sad_epu8(a, b);
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves)));
}
#else
typedef struct {
    uint8_t lanes[LANES];
} Vector;

static inline Vector vector_at(const uint8_t *lanes) {
    Vector vector;
    for (int i = 0; i < LANES; i++) vector.lanes[i] = lanes[i];
    return vector;
}

static inline Vector vector_sum(Vector a, Vector b) {
    for (int i = 0; i < LANES; i++) a.lanes[i] = (uint8_t)(a.lanes[i] + b.lanes[i]);
    return a;
}

static inline uint32_t vector_distance(Vector a, Vector b) {
    uint32_t sum = 0;
    for (int i = 0; i < LANES; i++) sum += abs(a.lanes[i] - b.lanes[i]);
    return sum;
}
#endif

typedef struct {
    int16_t lanes[LANES];
} WideVector;

static inline void add_scaled_rows(WideVector *sum, const WideVector *rows, const int16_t *scales, int count) {
#ifdef __GNUC__
    typedef int16_t Native __attribute__((vector_size(sizeof(WideVector)), aligned(2), may_alias));
    Native total = *(Native *)sum;
#pragma GCC unroll 32
    for (int row = 0; row < count; row++) total += *(const Native *)&rows[row] * scales[row];
    *(Native *)sum = total;
#else
    for (int row = 0; row < count; row++)
        for (int i = 0; i < LANES; i++) sum->lanes[i] += rows[row].lanes[i] * scales[row];
#endif
}

static inline int dot_of_positives(const WideVector *values, const WideVector *weights) {
#ifdef __AVX2__
    __m256i positives = _mm256_max_epi16(_mm256_loadu_si256((const __m256i *)values), _mm256_setzero_si256());
    __m256i eight = _mm256_madd_epi16(positives, _mm256_loadu_si256((const __m256i *)weights));
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    __m128i two = _mm_add_epi32(four, _mm_srli_si128(four, 8));
    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_si128(two, 4)));
#else
    int total = 0;
    for (int i = 0; i < LANES; i++) total += (values->lanes[i] > 0 ? values->lanes[i] : 0) * weights->lanes[i];
    return total;
#endif
}

static inline void advise_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    uintptr_t skipped = -(uintptr_t)memory & 4095;
    if (size > skipped) madvise((char *)memory + skipped, size - skipped, MADV_HUGEPAGE);
#endif
}

/* AMD's families 15h and 17h (before Zen 3) have PEXT, but in microcode, which is slower than the fallback. */
static inline int cpu_runs_avx2_build(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("avx2") && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
    return 0;
#endif
}

#endif
