#include "simd/shares.h"

#include "base/memory.h"
#include "simd/vector.h"

static void add_shares(const struct share *shares, size_t count, const double *times, double *sums)
{
    doubles factors[SHARE_LANES / DOUBLE_LANES];
    memcpy(factors, times, sizeof factors);
    for (size_t i = 0; i < count; i++) {
        double *to = sums + (size_t)shares[i].item * SHARE_LANES, weight = shares[i].weight;
        UNROLLED
        for (size_t v = 0; v < COUNT(factors); v++, to += DOUBLE_LANES) {
            doubles sum = load_doubles(to) + factors[v] * weight;
            memcpy(to, &sum, sizeof sum);
        }
    }
}

const struct share_kernels ISA_TABLE(share_kernels) = {add_shares};
