/* The rows that a model's networks hold out of their own training. */
#ifndef SPLIT_HOLDOUT_H
#define SPLIT_HOLDOUT_H

#include "split/folds.h"

enum { HOLDOUT_MIN_ROWS = 20 }; /* a smaller table, such as a truth table, has no row to spare */

/* A zeroed one holds nothing out. */
struct holdout_config {
    size_t networks; /* that should each get a fold of their own */

    /* There may be more folds than networks, so that each learns from most rows. */
    size_t min_folds;

    double share;    /* of the rows, that is one fold for all networks if there are no others */
    size_t max_rows; /* unless 0, about the most rows in the networks' folds together */
    long seed;
    bool ordered; /* each fold is some stretches of time, and the share is the latest rows */
};

/* Network i of a committee is validated on fold i % count, and learns from the other rows. */
struct holdout {
    struct subset rows;
    size_t *folds; /* of each row; NULL if none are held out */
    size_t count;
    struct subset validation; /* from a file, in place of folds */
};

/* The fewest folds that so many rows are cut into. */
size_t holdout_min_folds(size_t rows);

/* Cuts its rows into as many of the folds as the rows and their groups allow. */
void holdout_assign(struct holdout *holdout, struct holdout_config config);

static inline bool holdout_is_empty(const struct holdout *holdout)
{
    return !holdout->folds && !holdout->validation.count;
}

/* New subsets: the rows that a fold's networks learn from, and are validated on. */
struct split holdout_split(const struct holdout *holdout, size_t fold);

/* A new subset: the rows that are validated on, one fold after another. */
struct subset holdout_rows(const struct holdout *holdout);

#endif
