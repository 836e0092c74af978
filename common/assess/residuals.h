/* The held-out rows that have one target, with their predictions. */
#ifndef ASSESS_RESIDUALS_H
#define ASSESS_RESIDUALS_H

#include "plan/held_out.h"

struct residuals {
    const struct plan *plan;
    size_t target;
    struct subset rows;
    double *weights, *predictions;
};

struct residuals residuals_of(const struct held_out *held_out, size_t target);
void residuals_free(struct residuals *residuals);

static inline double residuals_truth(const struct residuals *residuals, size_t i)
{
    return subset_target(residuals->rows, i, residuals->target);
}

/* The error of row i, in units of the intervals' growth. */
static inline double residuals_error(const struct residuals *residuals,
                                     const struct intervals *intervals, size_t i)
{
    double prediction = residuals->predictions[i];
    return (residuals_truth(residuals, i) - prediction) / intervals_growth(intervals, prediction);
}

#endif
