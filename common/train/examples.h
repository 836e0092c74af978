/* Rows as one network learns from them, or is validated on them. */
#ifndef TRAIN_EXAMPLES_H
#define TRAIN_EXAMPLES_H

#include "model/model.h"
#include "net/backprop.h"

struct examples {
    const struct member *member;
    struct subset rows;    /* each has a target that the member knows */
    double *class_weights; /* scaled so that a row's weight is 1 on average */
    struct objective objective;
    const struct backward_kernels *kernels;
};

/* With `balance`, each class gets the same total weight. */
struct examples examples_new(const struct member *member, struct subset rows,
                             struct objective objective, bool balance);
void examples_free(struct examples *examples);

static inline double examples_target(const struct examples *examples, size_t row)
{
    return examples->rows.dataset->targets[row];
}

/* The place of the row's class; 0 in regression. */
static inline size_t examples_class(const struct examples *examples, size_t row)
{
    const struct vocabulary *classes = &examples->member->head.classes;
    return classes->count ? vocabulary_place(classes, examples_target(examples, row)) : 0;
}

static inline double examples_weight(const struct examples *examples, size_t row)
{
    return examples->class_weights[examples_class(examples, row)] *
           dataset_weight(examples->rows.dataset, row);
}

/* A new array, of the scratch space that a thread needs for inputs or for a loss. */
float *examples_new_scratch(const struct examples *examples);

/* Encodes rows[count] as the pass's inputs, from its row `first` on. */
void examples_encode(const struct examples *examples, const size_t *rows, size_t count,
                     const struct pass *pass, size_t first, float *scratch);

/* Backpropagation on examples. */
struct trainer {
    const struct examples *examples;
    struct backprop backprop;
    float **scratch;    /* for each thread */
    const size_t *rows; /* of the present step */
    size_t mean_over;   /* the rows that the gradient is a mean of; 0 for those of the step */
};

/* `network` is that of the examples' member, and a step has at most `batch` rows. */
struct trainer trainer_new(const struct examples *examples, struct network *network, size_t batch,
                           enum optimizer_id optimizer, size_t threads);
void trainer_free(struct trainer *trainer);

/* Learns from these rows, and returns the weighted sum of their losses before it did. */
double trainer_step(struct trainer *trainer, const size_t *rows, size_t count,
                    struct update update);

#endif
