/* Trains one network. It says nothing and ends no process, so many may run side by side. */
#ifndef TRAIN_FIT_H
#define TRAIN_FIT_H

#include "fit/config.h"
#include "fit/log.h"
#include "net/backprop.h"

struct split {
    struct subset train_set, validation; /* the second may have no rows */
};

/* Frees the two subsets. */
void split_free(struct split split);

enum fit_status {
    FIT_OK,
    FIT_DIVERGED,      /* the loss or a weight is no longer finite */
    FIT_NOT_SEPARATED, /* perceptrons still made mistakes */
};

struct fit_result {
    enum fit_status status;
    double error; /* of the perceptrons that were kept */
};

struct problem {
    struct network *network;
    const struct train_config *config;
    struct subset rows; /* all of the table's: under the Poisson loss, it must match their total */
    uint64_t seed;
    size_t threads;
    struct train_log *log;

    /* From fit(). */
    struct examples *train_set, *validation; /* the second may be NULL */
};

/* With validation rows, the network keeps the weights of its best epoch. */
struct fit_result fit(struct problem problem, const struct encoder *encoder,
                      const struct head *head, struct split split);

/* The rest is for the solvers. */

/* Stochastic gradient descent, by Adam or with momentum. */
struct fit_result descent_fit(const struct problem *problem);

/* One layer, by L-BFGS under an ever lighter ridge penalty, until validation gets worse. */
struct fit_result ridge_fit(const struct problem *problem);

/* The perceptron rule, for one layer of discrete neurons. It stops after an epoch without a
 * mistake; failing that, it keeps the weights that got the fewest rows wrong. */
struct fit_result perceptron_fit(const struct problem *problem);

/* Keeps the weights of the epoch with the least validation loss. A zeroed one has seen none. */
struct best_epoch {
    float *parameters;
    double loss;
    size_t gain_epoch; /* the last one that gained enough to start the wait again */
    double gain_loss;
};

/* Validates and logs an epoch, of which 0 is the start. Returns its validation loss, or 0. */
double fit_end_epoch(const struct problem *problem, size_t epoch, double loss,
                     struct best_epoch *best);

/* Backpropagation on the training set. */
struct trainer {
    const struct problem *problem;
    struct backprop backprop;
    size_t *order;          /* the places of all examples; a step takes a stretch of them */
    struct answers answers; /* room for a step's targets and weights */
    const size_t *places;   /* of the present step */
    size_t mean_over;       /* the rows that the gradient is a mean of; 0 for those of the step */
};

/* A step has at most `batch` rows. */
struct trainer trainer_new(const struct problem *problem, struct network *network, size_t batch);
void trainer_free(struct trainer *trainer);

/* Learns from order[first..first + count], and returns the weighted sum of their losses before it
 * did. */
double trainer_step(struct trainer *trainer, size_t first, size_t count, struct update update);

#endif
