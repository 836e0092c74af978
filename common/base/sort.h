/* A stable sort of 64-bit keys, each with a 32-bit tag. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/bits.h"

#include <stddef.h>
#include <stdint.h>

#define SORT_MAX_ITEMS UINT32_MAX

/* Sorts upward, on all threads, in 8 more bytes a key. */
void sort_tagged(uint64_t *keys, uint32_t *tags, size_t count);

/* Sorts the keys, and returns a new array of the index that each of them had. */
uint32_t *sort_order(uint64_t *keys, size_t count);

/* Sorts upward. No value may be NaN. */
void sort_doubles(double *values, size_t count);

/* Of sorted values, at least one; between two of them it interpolates. */
static inline double sort_quantile(const double *sorted, size_t count, double share)
{
    double place = share * (double)(count - 1), past = place - (double)(size_t)place;
    const double *before = &sorted[(size_t)place];
    return past > 0 ? before[0] + past * (before[1] - before[0]) : before[0];
}

/* A key that sorts as x does; the two zeros have one key. */
static inline uint64_t sort_key(double x)
{
    uint64_t bits = bits_of(x + 0.0);
    return bits ^ ((0 - (bits >> 63)) | UINT64_C(1) << 63);
}

static inline double sort_value(uint64_t key)
{
    return bits_to_double(key ^ (((key >> 63) - 1) | UINT64_C(1) << 63));
}

#endif
