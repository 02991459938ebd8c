/* Seeded random numbers that are the same on every machine. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint32_t random_next(Random *random) {
    random->state = random->state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (random->state ^ (random->state >> 29)) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)(mixed >> 32);
}

/* From 0 up to, not including, `count`. */
static inline int32_t random_below(Random *random, int32_t count) {
    return (int32_t)(random_next(random) % (uint32_t)count);
}

static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * (random_next(random) / 4294967296.0);
}
