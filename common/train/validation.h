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

struct validation validation_new(const struct examples *examples);
void validation_free(struct validation *validation);

struct metrics validation_run(const struct validation *validation);

/* The factor on a softmax's logits, 1 / temperature, that would have given the last run its least
 * loss. */
float validation_best_factor(const struct validation *validation);

#endif
