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
    float factor;           /* on the logits, that would calibrate their probabilities */
};

/* With validation rows, the network keeps the weights of its best epoch. */
struct fit_result fit(struct member *member, struct split split, const struct train_config *config,
                      struct train_log *log);

#endif
