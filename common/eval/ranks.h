/* The evaluator functions for scored rows. Its state is a struct ranks, and its analysis a struct
 * roc. Bind with scores_bind. */
#ifndef EVAL_RANKS_H
#define EVAL_RANKS_H

#include "eval/evaluator.h"
#include "metrics/roc.h"

struct ranks {
    struct scored_rows rows; /* until finished, with labels for classes and a column for a series */
    size_t capacity, series;
    bool improper; /* some row's scores are no probabilities */
};

void ranks_add(const struct predictions *predictions, void *state, const struct block *block);
void ranks_merge(void *into, void *from);

/* Sets the classes and the positive one, and gives each class its scores. With `every_class`, and
 * a column for each, the positive class is not taken as given. Returns whether the scores are
 * probabilities. */
bool ranks_finish(struct predictions *predictions, bool every_class);

/* Then sorts every group's rows. */
void ranks_sort(struct predictions *predictions, struct roc_rules rules);

void *ranks_analyse(const struct predictions *predictions, const void *state,
                    const double *weights);
double ranks_apply(union formula formula, void *analysis);
struct population ranks_population(const void *state);

/* DeLong's method, for a two-class AUC. */
bool ranks_infer(const struct measure *measure, const struct result *result,
                 const struct result *other, struct interval *interval);

#endif
