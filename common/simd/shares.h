/* The sums of a bootstrap by units, for several resamples at once. */
#ifndef SIMD_SHARES_H
#define SIMD_SHARES_H

#include "simd/isa.h"

#include <stdint.h>

enum { SHARE_LANES = 16 };

struct share {
    uint32_t item;
    double weight;
};

struct share_kernels {
    /* For each share, sums[item][SHARE_LANES] += weight * times[SHARE_LANES]. */
    void (*add_shares)(const struct share *shares, size_t count, const double *times, double *sums);
};

extern const struct share_kernels ISA_TABLES(share_kernels);

static inline const struct share_kernels *share_kernels(void)
{
    return ISA_CHOICE(share_kernels);
}

#endif
