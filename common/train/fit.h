/* Trains one network. It says nothing and ends no process, so many may run side by side. */
#ifndef TRAIN_FIT_H
#define TRAIN_FIT_H

#include "train/config.h"
#include "train/log.h"

struct split {
    struct subset train_set, validation; /* the second may have no rows */
};

enum fit_status {
    FIT_OK,
    FIT_DIVERGED,      /* the loss or a weight is no longer finite */
    FIT_NOT_SEPARATED, /* perceptrons still made mistakes */
};

struct fit_result {
    enum fit_status status;
    struct metrics metrics; /* of the epoch that was kept: on validation, or a perceptron's own */
    struct matrix_view logits; /* [validation rows][head.width], a new array */
};

/* With validation rows, the network keeps the weights of its best epoch. */
struct fit_result fit(struct member *member, struct split split, const struct train_config *config,
                      struct train_log *log);

/* What a solver is given. `network` is that of the examples' member. */
struct problem {
    const struct examples *train_set;
    const struct validation *validation; /* or NULL */
    struct network *network;
    const struct train_config *config;
    struct train_log *log;
};

/* Stochastic gradient descent, by Adam or with momentum. */
struct fit_result descent_fit(const struct problem *problem);

/* One layer, by L-BFGS under an ever lighter ridge penalty, until validation gets worse. */
struct fit_result ridge_fit(const struct problem *problem);

/* The perceptron rule, for one layer of discrete neurons. It stops after an epoch without a
 * mistake; failing that, it keeps the weights that got the fewest rows wrong. */
struct fit_result perceptron_fit(const struct problem *problem);

#endif
