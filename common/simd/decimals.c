#include "simd/decimals.h"

#include <math.h>

double decimal_powers[2 * DECIMALS_POWERS][2];

/* A fused multiply-add gives exactly what a product or a quotient has lost. */
static void fill_powers(void)
{
    double (*one)[2] = &decimal_powers[DECIMALS_POWERS];
    one[0][0] = 1;
    for (int i = 1; i < DECIMALS_POWERS; i++) {
        const double *lower = one[i - 1], *higher = one[1 - i];
        one[i][0] = lower[0] * 10;
        one[i][1] = fma(lower[0], 10, -one[i][0]) + lower[1] * 10;
        one[-i][0] = higher[0] / 10;
        one[-i][1] = (fma(one[-i][0], -10, higher[0]) + higher[1]) / 10;
    }
}

const struct decimal_kernels *decimal_kernels(void)
{
    if (decimal_powers[DECIMALS_POWERS][0] == 0)
        fill_powers();
    return ISA_CHOICE(decimal_kernels);
}
