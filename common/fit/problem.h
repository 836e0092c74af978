/* What a solver is given, and how it keeps the best of its epochs. */
#ifndef FIT_PROBLEM_H
#define FIT_PROBLEM_H

#include "fit/config.h"
#include "fit/log.h"

struct problem {
    struct network *network;
    const struct train_config *config;
    uint64_t seed;
    struct train_log *log;

    /* From fit(). */
    struct bounds bounds;
    struct examples *train_set, *validation; /* the second may be NULL */
};

enum fit_status {
    FIT_OK,
    FIT_DIVERGED,      /* the loss or a weight is no longer finite */
    FIT_NOT_SEPARATED, /* perceptrons still made mistakes */
};

struct fit_result {
    enum fit_status status;
    double error; /* of the perceptrons that were kept */
};

/* The weights of the epoch with the least validation loss. A zeroed one has seen none. */
struct best_epoch {
    float *parameters;
    double loss;
    size_t gain_epoch; /* the last one that gained enough to start the wait again */
    double gain_loss;
};

/* Validates and logs an epoch, of which 0 is the start. Returns its validation loss, or 0. */
double problem_end_epoch(const struct problem *problem, size_t epoch, double loss,
                         struct best_epoch *best);

#endif
