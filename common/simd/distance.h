/* Sums of Euclidean distances, in double precision. */
#ifndef SIMD_DISTANCE_H
#define SIMD_DISTANCE_H

#include "simd/isa.h"

enum { DISTANCE_TILE = 32 };

struct distance_kernels {
    /* sums[q] = the sum over p of weights[p] * |queries[..][q] - points[p][..]|, with
     * queries[dimensions][DISTANCE_TILE] and points[count][dimensions]. */
    void (*sum)(const double *queries, const double *points, const double *weights, size_t count,
                size_t dimensions, double sums[DISTANCE_TILE]);
};

extern const struct distance_kernels ISA_TABLES(distance_kernels);

static inline const struct distance_kernels *distance_kernels(void)
{
    return ISA_CHOICE(distance_kernels);
}

#endif
