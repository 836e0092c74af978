/* The one splitter. It parts rows into folds, for nn-split, cross-validation and the holdout. */
#ifndef SPLIT_FOLDS_H
#define SPLIT_FOLDS_H

#include "data/dataset.h"
#include "data/load_config.h"

/* Folds are stratified by class. Groups stay whole, and copies of a row stay together. */
struct fold_config {
    long folds;
    double fraction; /* unless NaN, there are two folds, and fold 0 has this share of the rows */
    long seed;
    bool ordered; /* cut in the order of time, and between dates; the fraction comes last */
    bool forward; /* the same into folds + 1 parts, of which the first is never tested */
    long horizon; /* if above 0, each of the tested parts has so many dates */
};

#define FOLD_NONE SIZE_MAX
#define DEFAULT_FOLD_CONFIG {.folds = UNSET, .fraction = NAN, .seed = 1, .horizon = UNSET}

/* --split-seed, --ordered, --forward and --horizon; and --group and --time, which name columns. */
struct option_group fold_options(struct fold_config *config, struct load_config *load);

struct split {
    struct subset train_set, validation; /* the second may have no rows */
};

/* Frees the two subsets. */
void split_free(struct split split);

/* A new array of the fold, from 0, of each row. If a fold would be empty, the first dies and the
 * second returns NULL. The first also says in notes what it found. */
size_t *folds_assign(struct subset rows, struct fold_config config);
size_t *folds_try(struct subset rows, struct fold_config config);

/* A new subset: the rows that are in the fold, or those that are not. */
struct subset folds_select(struct subset rows, const size_t *folds, size_t fold, bool inside);

/* A new subset: the rows that are trained on when a fold is tested. */
struct subset folds_train_set(struct subset rows, const size_t *folds, size_t fold,
                              struct fold_config config);

#endif
