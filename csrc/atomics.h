/* Words that several threads use at once. C11's atomics would do, but Microsoft's compiler has them only on request. */
#ifndef PYCARDS_ATOMICS_H
#define PYCARDS_ATOMICS_H

#include <stdint.h>

#ifdef __GNUC__
#define rarely(condition) __builtin_expect(!!(condition), 0)

static inline uint64_t load_relaxed(const uint64_t *word) { return __atomic_load_n(word, __ATOMIC_RELAXED); }
static inline void store_relaxed(uint64_t *word, uint64_t value) { __atomic_store_n(word, value, __ATOMIC_RELAXED); }
static inline void store_release(uint64_t *word, uint64_t value) { __atomic_store_n(word, value, __ATOMIC_RELEASE); }
static inline void add_relaxed(uint64_t *word, uint64_t value) { __atomic_fetch_add(word, value, __ATOMIC_RELAXED); }
static inline void or_relaxed(uint64_t *word, uint64_t bits) { __atomic_fetch_or(word, bits, __ATOMIC_RELAXED); }

static inline uint64_t swap_acquire(uint64_t *word, uint64_t value) {
    return __atomic_exchange_n(word, value, __ATOMIC_ACQUIRE);
}

static inline int flag_is_set(const volatile int *flag) { return __atomic_load_n(flag, __ATOMIC_RELAXED); }
static inline void set_flag(volatile int *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELAXED); }
#else
#include <intrin.h>

#define rarely(condition) (condition)

/* The interlocked operations are full barriers, on Arm too. */
static inline uint64_t load_relaxed(const uint64_t *word) { return *(const volatile uint64_t *)word; }
static inline void store_relaxed(uint64_t *word, uint64_t value) { *(volatile uint64_t *)word = value; }
static inline void store_release(uint64_t *word, uint64_t value) { _InterlockedExchange64((__int64 *)word, value); }
static inline void add_relaxed(uint64_t *word, uint64_t value) { _InterlockedExchangeAdd64((__int64 *)word, value); }
static inline void or_relaxed(uint64_t *word, uint64_t bits) { _InterlockedOr64((__int64 *)word, bits); }

static inline uint64_t swap_acquire(uint64_t *word, uint64_t value) {
    return _InterlockedExchange64((__int64 *)word, value);
}

static inline int flag_is_set(const volatile int *flag) { return *flag; }
static inline void set_flag(volatile int *flag) { *flag = 1; }
#endif

#endif
