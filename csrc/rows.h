/* Sums of rows of weights. Each lane is summed by itself and in order, so with no fused multiply-add, which setup.py
   turns off, every processor gets the same bits whatever the width of its vectors. */
#ifndef PYCARDS_ROWS_H
#define PYCARDS_ROWS_H

#include "bits.h"

/* As many of the type as fill one of the processor's vectors. */
#if defined(__GNUC__) && defined(__AVX2__)
#define NATIVE(type) type __attribute__((vector_size(32), aligned(sizeof(type)), may_alias))
#elif defined(__GNUC__)
#define NATIVE(type) type __attribute__((vector_size(16), aligned(sizeof(type)), may_alias))
#else
#define NATIVE(type) type
#endif

/* A bit for each of 64 lanes that is above zero. */
static inline uint64_t positive_lanes(const float *lanes) {
    uint64_t found = 0;
#ifdef HAS_SSE2
    for (int i = 0; i < 64; i += 4)
        found |= (uint64_t)_mm_movemask_ps(_mm_cmpgt_ps(_mm_loadu_ps(lanes + i), _mm_setzero_ps())) << i;
#else
    for (int i = 0; i < 64; i++) found |= (uint64_t)(lanes[i] > 0) << i;
#endif
    return found;
}

static inline void add_rows(float *sum, int width, const float *const *rows, const float *scales, int count) {
    enum { MOST_LANES = 64 }; /* which the compiler keeps in registers */
    const int lanes = width < MOST_LANES ? width : MOST_LANES;
    for (int start = 0; start < width; start += lanes) {
        typedef NATIVE(float) Native;
        enum { STEP = sizeof(Native) / sizeof(float) };
        Native total[MOST_LANES / STEP], *part = (Native *)(sum + start);
        for (int i = 0; i < lanes / STEP; i++) total[i] = part[i];
        for (int row = 0; row < count; row++)
            for (int i = 0; i < lanes / STEP; i++) total[i] += ((const Native *)(rows[row] + start))[i] * scales[row];
        for (int i = 0; i < lanes / STEP; i++) part[i] = total[i];
    }
}

#define SHORT_ROW 64

static inline void sum_short_rows(int16_t *sum, const int16_t *const *rows, int count) {
    typedef NATIVE(int16_t) Native;
    enum { PARTS = SHORT_ROW * sizeof(int16_t) / sizeof(Native) };
    Native total[PARTS] = {0};
    for (int row = 0; row < count; row++)
        for (int i = 0; i < PARTS; i++) total[i] += ((const Native *)rows[row])[i];
    for (int i = 0; i < PARTS; i++) ((Native *)sum)[i] = total[i];
}

#endif
