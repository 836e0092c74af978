/* Seeded random numbers (SplitMix64). All but random_binomial give the same values everywhere. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/bits.h"

#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* The streams of one seed are independent of each other. */
static inline struct random random_start(uint64_t seed, uint64_t stream)
{
    return (struct random){random_mix(random_mix(seed + 1) + stream)};
}

static inline uint64_t random_next(struct random *random)
{
    return random_mix(random->state += 0x9e3779b97f4a7c15);
}

/* In [0, limit). */
static inline uint64_t random_below(struct random *random, uint64_t limit)
{
    return (uint64_t)((uint128)random_next(random) * limit >> 64);
}

/* In [0, 1). */
static inline double random_uniform(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

void random_shuffle(struct random *random, size_t *items, size_t count);

/* A new array of 0 to count - 1. It is shuffled, unless `random` is NULL. */
size_t *random_order(struct random *random, size_t count);

/* The successes in `trials` tries of the given chance, in time that hardly grows with `trials`. */
double random_binomial(struct random *random, double trials, double chance);

#endif
