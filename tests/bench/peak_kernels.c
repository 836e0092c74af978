#include "peak.h"
#include "simd/vector.h"

enum { CHAINS = 12 };

static double spin(size_t rounds)
{
    static volatile float unknown = 0.5f;
    floats sums[CHAINS], factor = splat(unknown);
    UNROLLED
    for (int i = 0; i < CHAINS; i++)
        sums[i] = splat((float)i);
    for (size_t round = 0; round < rounds; round++) {
        UNROLLED
        for (int i = 0; i < CHAINS; i++)
            sums[i] = fused(sums[i], factor, factor);
    }
    UNROLLED
    for (int i = 1; i < CHAINS; i++)
        sums[0] += sums[i];
    return sums[0][0] > 0 ? 2.0 * LANES * CHAINS * (double)rounds : 0;
}

const struct peak_kernels ISA_TABLE(peak_kernels) = {spin};
