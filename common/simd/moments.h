/* The sums that the errors of a regression are made of. */
#ifndef SIMD_MOMENTS_H
#define SIMD_MOMENTS_H

#include "simd/isa.h"

#include <stddef.h>

enum { TRUTH, PREDICTION, RESIDUAL, SERIES };

/* Rows go into so many partial sums in turn, whatever the vector's width. */
enum { MOMENTS_PAD = 8 };

struct moments {
    double n;
    double mean[SERIES];   /* less an origin, so that large values keep their digits */
    double spread[SERIES]; /* sums of squared deviations */
    double comoment;       /* of the truth and the prediction */
    double squared, absolute, relative, largest; /* errors */
    double low[2], high[2];                      /* of the truth and the prediction */

    /* The kernel leaves these 0. */
    double squared_log, deviance, absolute_truth, pinball;
    double bounded, covered, width, reversed; /* of intervals; reversed means high < low */
};

struct moment_rows {
    const double *truth, *prediction; /* each [count], a multiple of MOMENTS_PAD */
    const double *weights;            /* the same, or NULL if all are 1 */
    size_t count;
};

struct moment_kernels {
    struct moments (*measure)(struct moment_rows rows, const double origin[SERIES]);
};

extern const struct moment_kernels ISA_TABLES(moment_kernels);

static inline const struct moment_kernels *moment_kernels(void)
{
    return ISA_CHOICE(moment_kernels);
}

#endif
