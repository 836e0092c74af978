/* How a model does on the rows that its networks did not learn from. */
#ifndef TRAIN_HELD_OUT_H
#define TRAIN_HELD_OUT_H

#include "train/plan.h"

/* Each row is predicted by those of the networks that held it out. */
struct held_out {
    struct subset rows;
    double *weights;     /* 1 on average */
    double *predictions; /* numbers, or the ids of classes */
    double *values;      /* the predicted number, or the probability of the true class */
    enum held_out_loss { LOSS_OF_NUMBERS, LOSS_OF_PROBABILITIES, LOSS_OF_CLASSES } loss;
};

/* Of the networks of one kind, or of all if that is NOT_FOUND. It may have no rows. */
struct held_out held_out_predict(const struct plan *plan, size_t kind);

/* Of a model that has learned only the mean, or the shares of the classes. */
struct held_out held_out_baseline(const struct plan *plan);

void held_out_free(struct held_out *held_out);

/* The loss that row i would have with this value: the squared error, the log loss, or where there
 * are no probabilities 1 for a wrong class. */
double held_out_row_loss(const struct held_out *held_out, size_t i, double value);

double held_out_loss(const struct held_out *held_out);
double held_out_accuracy(const struct held_out *held_out);

/* By how many standard errors the loss of `better` is below that of `worse`, on the same rows. */
double held_out_gain(const struct held_out *better, const struct held_out *worse);

#endif
