/* How a model does on the rows that its networks did not learn from. */
#ifndef PLAN_HELD_OUT_H
#define PLAN_HELD_OUT_H

#include "plan/plan.h"

/* Each row is predicted by those of the networks that held it out. */
struct held_out {
    const struct plan *plan;
    struct subset rows;
    size_t targets, width;
    float *weights;  /* [rows][targets], as from examples_weigh */
    double *results; /* [rows][targets][width] */
};

/* It takes the rows over, and its results are 0. */
struct held_out held_out_new(const struct plan *plan, struct subset rows);

/* Of the networks of one committee, or of all if that is NOT_FOUND. It may have no rows. */
struct held_out held_out_predict(const struct plan *plan, size_t committee);

/* A new array of the results that the networks of one fold give for any rows. */
double *held_out_predict_fold(const struct plan *plan, size_t committee, size_t fold,
                              struct subset rows);

/* Of a model that has learned only one number, or the shares of the classes. */
struct held_out held_out_baseline(const struct plan *plan);

/* Makes the results of `mean` the weighted mean of parts[count], which have the same rows. */
void held_out_average(struct held_out *mean, const struct held_out *parts, const double *weights,
                      size_t count);

void held_out_free(struct held_out *held_out);

static inline double held_out_weight(const struct held_out *held_out, size_t i, size_t target)
{
    return held_out->weights[i * held_out->targets + target];
}

static inline double *held_out_result(const struct held_out *held_out, size_t i, size_t target)
{
    return held_out->results + (i * held_out->targets + target) * held_out->width;
}

/* The rows that have this target. */
size_t held_out_count(const struct held_out *held_out, size_t target);

/* The weighted mean of their losses. */
double held_out_loss(const struct held_out *held_out, size_t target, const struct scoring *scoring);

/* By how many standard errors the loss of `better` is below that of `worse`, on the same rows. This
 * is of one target, or of all if that is NOT_FOUND. */
double held_out_gain(const struct held_out *better, const struct held_out *worse, size_t target);

#endif
