/* Measures a network on rows, without learning from them. */
#ifndef TRAIN_VALIDATION_H
#define TRAIN_VALIDATION_H

#include "train/examples.h"

/* Weighted means. The error is the share of wrong classes, or the RMSE in the target's units. */
struct metrics {
    double loss, error;
};

struct validation {
    const struct examples *examples;
    struct matrix_view logits; /* [rows][head.width], from the last run */
};

/* Release it with free(logits.values). */
struct validation validation_new(const struct examples *examples);

struct metrics validation_run(const struct validation *validation);

/* What the last run would have given, had its logits been multiplied by a factor. */
struct metrics validation_rescore(const struct validation *validation, float factor);

/* The last run's loss at about the best temperature. It goes on falling where a network still
 * learns to rank but grows too sure, which calibration mends. */
double validation_calibrated_loss(const struct validation *validation);

#endif
