/* Rows as one network learns from them, or is validated on them. */
#ifndef TRAIN_EXAMPLES_H
#define TRAIN_EXAMPLES_H

#include "model/model.h"

struct examples {
    const struct encoder *encoder;
    const struct head *head;
    struct subset rows;    /* each has a target that the head knows */
    double *class_weights; /* scaled so that a row's weight is 1 on average */
    struct objective objective;
    const struct backward_kernels *kernels;
};

/* With `balance`, each class gets the same total weight. */
struct examples examples_new(const struct encoder *encoder, const struct head *head,
                             struct subset rows, struct objective objective, bool balance);
void examples_free(struct examples *examples);

static inline double examples_target(const struct examples *examples, size_t row)
{
    return examples->rows.dataset->targets[row];
}

static inline double examples_weight(const struct examples *examples, size_t row)
{
    return examples->class_weights[head_class(examples->head, examples_target(examples, row))] *
           dataset_weight(examples->rows.dataset, row);
}

/* A new array, of the scratch space that a thread needs for inputs or for a loss. */
float *examples_new_scratch(const struct examples *examples);

/* Encodes rows[count] as the pass's inputs, from its row `first` on. */
void examples_encode(const struct examples *examples, const size_t *rows, size_t count,
                     const struct pass *pass, size_t first, float *scratch);

/* Weighted means. The error is the share of wrong classes, or the RMSE in the target's units. */
struct metrics {
    double loss, error;
};

struct validation {
    const struct examples *examples;
    const struct network *network;
    struct matrix_view logits; /* [rows][head.width], from the last run */
};

/* Release it with free(logits.values). */
struct validation validation_new(const struct examples *examples, const struct network *network);

struct metrics validation_run(const struct validation *validation);

/* What the last run would have given, had its logits been multiplied by a factor. */
struct metrics validation_rescore(const struct validation *validation, float factor);

/* The last run's loss at about the best temperature. It goes on falling where a network still
 * learns to rank but grows too sure, which calibration mends. */
double validation_calibrated_loss(const struct validation *validation);

#endif
