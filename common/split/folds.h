/* Parts rows into folds, for nn-split, cross-validation and the holdout. */
#ifndef SPLIT_FOLDS_H
#define SPLIT_FOLDS_H

#include "cli/options.h"
#include "data/dataset.h"

/* Folds are stratified by class, and groups stay whole. */
struct fold_config {
    long folds;
    double fraction; /* unless NaN, there are two folds, and fold 0 has this share of the rows */
    long seed;
    bool ordered; /* cut in row order; the fraction comes last */
    bool forward; /* cut in row order into folds + 1 parts, of which the first is never tested */
};

#define FOLD_NONE SIZE_MAX
#define DEFAULT_FOLD_CONFIG {.folds = UNSET, .fraction = NAN, .seed = 1}

/* --split-seed, --ordered, --forward, and --group, whose column goes to *group. */
struct option_group fold_options(struct fold_config *config, const char **group);

struct split {
    struct subset train_set, validation; /* the second may have no rows */
};

/* Frees the two subsets. */
void split_free(struct split split);

/* A new array of the fold, from 0, of each row. If a fold would be empty, the first dies and the
 * second returns NULL. */
size_t *folds_assign(struct subset rows, struct fold_config config);
size_t *folds_try(struct subset rows, struct fold_config config);

/* A new subset: the rows that are in the fold, or those that are not. */
struct subset folds_select(struct subset rows, const size_t *folds, size_t fold, bool inside);

/* A new subset: the rows that are trained on when a fold is tested. */
struct subset folds_train_set(struct subset rows, const size_t *folds, size_t fold,
                              struct fold_config config);

/* A twin is a row with the same inputs. Notes how many test rows have one among their training
 * rows, if that is more than the columns' values would give by chance. `folds` has the fold of
 * every row. */
void twins_note(const struct dataset *dataset, const size_t *folds, struct fold_config config);

#endif
