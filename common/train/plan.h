/* A model that is ready to be trained, with what each of its networks learns from, and how. */
#ifndef TRAIN_PLAN_H
#define TRAIN_PLAN_H

#include "train/fit.h"

struct member_plan {
    struct train_config config;
    size_t kind; /* networks of one kind differ only in their seed and their fold */
    size_t fold; /* that it is validated on */
};

struct plan {
    struct model model;
    struct member_plan *members;
    size_t kinds;
    bool may_drop; /* a kind that adds nothing */

    struct subset rows;
    size_t *folds;            /* of each row; NULL if none are held out */
    size_t shared_folds;      /* the first so many are held out by every kind */
    struct subset validation; /* from a file, in place of folds */
};

/* Its features and classes are learned from these rows alone, and its weights are drawn. With
 * `quietly`, it says nothing of the columns. */
struct plan plan_new_model(struct subset rows, const struct train_config *asked, bool quietly);

/* To train a model further. */
struct plan plan_from_model(struct model model, struct subset rows,
                            const struct train_config *asked);

/* New subsets: the rows that a fold's networks learn from, and are validated on. */
struct split plan_split(const struct plan *plan, size_t fold);
void split_free(struct split split);

/* All but the model. */
void plan_free(struct plan *plan);

#endif
