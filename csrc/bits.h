/* Intrinsics and CPU detection. Each has a plain fallback, so that one kernel source builds everywhere. */
#ifndef PYCARDS_BITS_H
#define PYCARDS_BITS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __BMI2__
#include <immintrin.h>
#endif
#ifdef __linux__
#include <sys/mman.h>
#endif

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

static inline uint64_t extract_bits(uint64_t bits, uint64_t mask) {
#ifdef __BMI2__
    return _pext_u64(bits, mask);
#else
    uint64_t packed = 0;
    for (bits &= mask; bits; bits &= bits - 1) packed |= (uint64_t)1 << bit_count(mask & ~bits & (bits - 1));
    return packed;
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
