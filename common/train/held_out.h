/* How a model does on the rows that its networks did not learn from, and what follows from that. */
#ifndef TRAIN_HELD_OUT_H
#define TRAIN_HELD_OUT_H

#include "train/plan.h"

/* Each row is predicted by those of the networks that held it out. */
struct held_out {
    const struct plan *plan;
    struct subset rows;
    double *weights; /* 1 on average */
    double *results; /* [rows][width] */
    size_t width;
};

/* Of the networks of one group, or of all if that is NOT_FOUND. It may have no rows. */
struct held_out held_out_predict(const struct plan *plan, size_t group);

/* Of a model that has learned only one number, or the shares of the classes. */
struct held_out held_out_baseline(const struct plan *plan);

void held_out_free(struct held_out *held_out);

static inline double held_out_truth(const struct held_out *held_out, size_t i)
{
    return held_out->rows.dataset->targets[held_out->rows.rows[i]];
}

static inline double *held_out_result(const struct held_out *held_out, size_t i)
{
    return held_out->results + i * held_out->width;
}

/* The weighted mean of the rows' losses. */
double held_out_loss(const struct held_out *held_out, const struct scoring *scoring);

/* By how many standard errors the loss of `better` is below that of `worse`, on the same rows. */
double held_out_gain(const struct held_out *better, const struct held_out *worse);

/* Scales the last layers of each group whose config asks for it, so that its probabilities fit the
 * rows that it held out. */
void blend_calibrate(struct plan *plan);

/* A new array that says for each column whether its sparse inputs explain some of the errors of the
 * first group, which is trained. */
bool *screen_columns(const struct plan *plan);

/* Sets the networks' weights. */
void blend_weigh(struct plan *plan);

/* The same while only the networks of the first so many folds are trained. */
void blend_try(struct plan *plan, size_t folds);

/* Leaves each group a number of networks in proportion to its weight, so that prediction is faster.
 * Afterwards, a group no longer has a network for each fold. */
void blend_thin(struct plan *plan);

/* Gives a complete model its intervals, if it is a regression and has held-out rows. */
void intervals_fit(struct plan *plan, const struct held_out *held_out);

/* For rows that a model with intervals may have learned from: they can show that its intervals are
 * too narrow, but never that they are too wide. Returns the factor by which it widens them. */
double intervals_widen(struct model *model, struct subset rows);

#endif
