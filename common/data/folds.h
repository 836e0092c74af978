/* Parts rows into folds, for nn-split, cross-validation and the holdout. */
#ifndef DATA_FOLDS_H
#define DATA_FOLDS_H

#include "cli/options.h"
#include "data/dataset.h"

/* Folds are stratified by class. */
struct fold_config {
    long folds;
    double fraction; /* unless NaN, there are two folds, and fold 0 has this share of the rows */
    long seed;
    bool ordered;       /* cut in row order; the fraction comes last */
    bool ignore_groups; /* else the dataset's groups stay whole */
};

#define DEFAULT_FOLD_CONFIG {.folds = UNSET, .fraction = NAN, .seed = 1}

/* --split-seed, --ordered, and --group, whose column goes to *group. */
struct option_group fold_options(struct fold_config *config, const char **group);

/* A new array of the fold, from 0, of each row. Dies if a fold would be empty. */
size_t *folds_assign(struct subset rows, struct fold_config config);

/* A new subset: the rows that are in the fold, or those that are not. */
struct subset folds_select(struct subset rows, const size_t *folds, size_t fold, bool inside);

#endif
