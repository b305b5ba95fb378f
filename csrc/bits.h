/* Intrinsics and CPU detection. Each has a plain fallback, so that one kernel source builds everywhere. */
#ifndef PYCARDS_BITS_H
#define PYCARDS_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#if defined(__SSE2__) || defined(_M_X64)
#define HAS_SSE2
#include <immintrin.h>
#elif defined(__ARM_NEON) && defined(__aarch64__)
#define HAS_NEON
#include <arm_neon.h>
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

static inline uint64_t map_bits(uint64_t bits, uint64_t from, uint64_t to) {
#ifdef __BMI2__
    return _pdep_u64(_pext_u64(bits, from), to);
#else
    uint64_t mapped = 0;
    for (; bits & from; from &= from - 1, to &= to - 1)
        mapped |= (to & ~(to - 1)) * ((bits & from & ~(from - 1)) != 0);
    return mapped;
#endif
}

#ifdef __BMI2__
#define MAPS_BITS_AT_ONCE 1
#else
#define MAPS_BITS_AT_ONCE 0
#endif

#define BYTES_COMPARED 16

static inline uint64_t bytes_above(const uint8_t *bytes, int8_t floor) {
#ifdef HAS_SSE2
    return (uint64_t)_mm_movemask_epi8(_mm_cmpgt_epi8(_mm_loadu_si128((const __m128i *)bytes), _mm_set1_epi8(floor)));
#else
    uint64_t above = 0;
    for (int i = 0; i < BYTES_COMPARED; i++) above |= (uint64_t)((int8_t)bytes[i] > floor) << i;
    return above;
#endif
}

#define VECTOR_LANES 32

/* Each form of it begins with its bytes, which is how the weights spell it. None needs more than a byte's alignment. */
#if defined(__AVX2__) && defined(__GNUC__)
typedef union {
    uint8_t lanes[VECTOR_LANES];
    __m256i_u whole;
} Vector;

static inline Vector vector_sum(Vector a, Vector b) { return (Vector){.whole = _mm256_add_epi8(a.whole, b.whole)}; }

static inline Vector vector_difference(Vector a, Vector b) {
    return (Vector){.whole = _mm256_sub_epi8(a.whole, b.whole)};
}

static inline uint32_t vector_distance(Vector a, Vector b) {
    __m256i four = _mm256_sad_epu8(a.whole, b.whole);
    __m128i two = _mm_add_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(two, _mm_unpackhi_epi64(two, two)));
}
#else
typedef struct {
    uint8_t lanes[VECTOR_LANES];
} Vector;

#if defined(HAS_SSE2)
static inline __m128i half_of(const Vector *vector, int half) { return _mm_loadu_si128((const __m128i *)vector + half); }

static inline Vector vector_sum(Vector a, Vector b) {
    for (int i = 0; i < 2; i++) _mm_storeu_si128((__m128i *)&a + i, _mm_add_epi8(half_of(&a, i), half_of(&b, i)));
    return a;
}

static inline uint32_t vector_distance(Vector a, Vector b) {
    __m128i low = _mm_sad_epu8(half_of(&a, 0), half_of(&b, 0));
    __m128i two = _mm_add_epi32(low, _mm_sad_epu8(half_of(&a, 1), half_of(&b, 1)));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(two, _mm_unpackhi_epi64(two, two)));
}
#elif defined(HAS_NEON)
static inline Vector vector_sum(Vector a, Vector b) {
    for (int i = 0; i < VECTOR_LANES; i += 16)
        vst1q_u8(a.lanes + i, vaddq_u8(vld1q_u8(a.lanes + i), vld1q_u8(b.lanes + i)));
    return a;
}

static inline uint32_t vector_distance(Vector a, Vector b) {
    uint16x8_t low = vpaddlq_u8(vabdq_u8(vld1q_u8(a.lanes), vld1q_u8(b.lanes)));
    return vaddvq_u16(vpadalq_u8(low, vabdq_u8(vld1q_u8(a.lanes + 16), vld1q_u8(b.lanes + 16))));
}
#else
static inline Vector vector_sum(Vector a, Vector b) {
    for (int i = 0; i < VECTOR_LANES; i++) a.lanes[i] = (uint8_t)(a.lanes[i] + b.lanes[i]);
    return a;
}

static inline uint32_t vector_distance(Vector a, Vector b) {
    uint32_t sum = 0;
    for (int i = 0; i < VECTOR_LANES; i++) sum += abs(a.lanes[i] - b.lanes[i]);
    return sum;
}
#endif

static inline Vector vector_difference(Vector a, Vector b) {
    for (int i = 0; i < VECTOR_LANES; i++) a.lanes[i] = (uint8_t)(a.lanes[i] - b.lanes[i]);
    return a;
}
#endif

#define LANES 16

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
#elif defined(HAS_NEON)
    int32x4_t sums = vdupq_n_s32(0);
    for (int i = 0; i < LANES; i += 8) {
        int16x8_t positives = vmaxq_s16(vld1q_s16(values->lanes + i), vdupq_n_s16(0));
        int16x8_t factors = vld1q_s16(weights->lanes + i);
        sums = vmlal_high_s16(vmlal_s16(sums, vget_low_s16(positives), vget_low_s16(factors)), positives, factors);
    }
    return vaddvq_s32(sums);
#else
    int total = 0;
    for (int i = 0; i < LANES; i++) total += (values->lanes[i] > 0 ? values->lanes[i] : 0) * weights->lanes[i];
    return total;
#endif
}

/* madvise wants the start of a page, whose size varies, but always divides this. The bytes before that boundary keep
   small pages, so that a short search does not pay for clearing a huge one. */
#define HUGE_PAGE (1 << 21)

static inline void advise_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    uintptr_t skipped = HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE;
    if (size > skipped) madvise((char *)memory + skipped, size - skipped, MADV_HUGEPAGE);
#endif
}

/* False wherever setup.py compiles that build without AVX2, as on Windows.
   AMD's families 15h and 17h (before Zen 3) have PEXT, but in microcode, which is slower than the fallback. */
static inline int cpu_runs_avx2_build(void) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(__CYGWIN__)
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("avx2") && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
    return 0;
#endif
}

#endif
