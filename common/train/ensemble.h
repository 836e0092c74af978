/* The default model: which networks a table gets. nn-train(1) states these rules. */
#ifndef TRAIN_ENSEMBLE_H
#define TRAIN_ENSEMBLE_H

#include "train/config.h"

enum { ENSEMBLE_MIN_ROWS = 20 }; /* a smaller table, such as a truth table, has no row to spare */

enum ensemble_kind {
    KIND_WIDE,      /* follows steps and bends, through ramps */
    KIND_SMOOTH,    /* follows smooth relations and long tails, also beyond the training range */
    KIND_SELECTIVE, /* lets go of the inputs that it does not need */
    KIND_LINEAR,
    KIND_COUNT,
};

/* First, how a kind encodes a row, and its output. */
struct train_config ensemble_plan_member(enum ensemble_kind kind, struct subset rows,
                                         const struct train_config *asked);

/* Then, for a member that has that encoder, its layers and its training. */
void ensemble_plan_training(struct train_config *config, enum ensemble_kind kind,
                            const struct member *member, size_t rows);

struct ensemble_size {
    size_t counts[KIND_COUNT];
    size_t folds; /* the least count above 0 */
};

/* `first` is a network of the first kind. */
struct ensemble_size ensemble_size(const struct member *first, size_t rows,
                                   const struct train_config *asked);

/* Widens the network of a table that has the time for no other. */
void ensemble_plan_alone(struct train_config *config);

/* The fewest folds that so many rows are cut into. */
size_t ensemble_min_folds(size_t rows);

/* Decides how a member that exists goes on, where no option says. */
void ensemble_plan_further(struct train_config *config, size_t rows);

/* The small network that guesses the size of a row's error. */
struct train_config ensemble_plan_noise(const struct member *noise, size_t rows,
                                        const struct train_config *asked);

#endif
