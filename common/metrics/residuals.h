/* The moments of truth and prediction, gathered a block at a time. A zeroed set is empty. */
#ifndef METRICS_RESIDUALS_H
#define METRICS_RESIDUALS_H

#include "simd/moments.h"

#include <stdbool.h>
#include <stdint.h>

struct residuals {
    struct moments folded;       /* of the rows that were dropped */
    double origin[SERIES];       /* the first row */
    double *values[2], *weights; /* the truths and the predictions */
    double (*bounds)[2];         /* each row's interval, if `bounded` */
    bool bounded, logs;          /* set before the first row; `logs` is for regression_rmsle */
    size_t count, capacity;
    uint32_t *order[SERIES]; /* of the rows, after residuals_rank; by the residual's size */
};

/* Row i is truth[i * stride], and likewise its prediction and weight. NULL weights are 1. If
 * `bounded`, the ends of its interval follow each prediction. */
void residuals_add(struct residuals *residuals, const double *truth, const double *prediction,
                   const double *weights, size_t count, size_t stride);

/* Moves the rows of `from`, which must have dropped none, to the end of `into`. */
void residuals_merge(struct residuals *into, struct residuals *from);

/* Keeps only the moments of each whole block of rows. The blocks have a fixed size and count from
 * the first row, so no figure depends on when this is called. */
void residuals_drop_rows(struct residuals *residuals);

/* Readies kept rows for the median and the rank correlation. */
void residuals_rank(struct residuals *residuals);

/* Of all rows; `weights` are for those that are kept. */
struct moments residuals_moments(const struct residuals *residuals, const double *weights);

#endif
