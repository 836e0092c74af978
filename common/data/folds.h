/* Parts rows into folds, for nn-split, cross-validation and the holdout. */
#ifndef DATA_FOLDS_H
#define DATA_FOLDS_H

#include "cli/options.h"
#include "data/examples.h"

/* Folds are stratified by class. When all rows are parted, their groups stay whole. */
struct fold_rules {
    long folds;
    double fraction; /* unless NaN, there are two folds, and fold 0 has this share of the rows */
    long seed;
    bool ordered; /* cut in row order; the fraction comes last */
};

extern struct fold_rules fold_settings;
extern const struct option fold_options[]; /* --split-seed, --group, --ordered */

/* A new array of the fold, from 0, of each of `rows` (NULL is all of them). Dies if a fold would be
 * empty. */
size_t *folds_assign(const struct examples *examples, const struct subset *rows,
                     struct fold_rules rules);

/* A new subset: those of `rows` (NULL is all `count`) that are in the fold, or that are not. */
struct subset folds_select(const size_t *folds, const struct subset *rows, size_t count,
                           size_t fold, bool inside);

#endif
