/* The evaluator functions for scored rows. Its state is a struct ranks, and its analysis a struct
 * roc. Bind with scores_bind. */
#ifndef EVAL_RANKS_H
#define EVAL_RANKS_H

#include "eval/evaluator.h"
#include "metrics/roc.h"

struct ranks {
    struct scored_rows rows; /* until finished, with labels for classes and a column for a series */
    size_t capacity, series;
    bool outside; /* some score is not from 0 to 1 */
    double gap;   /* the furthest from 1 that a row of several scores sums */
};

void ranks_add(const struct predictions *predictions, void *state, const struct block *block);
void ranks_merge(void *into, void *from);

/* Once the classes are set, sorts every group's rows. */
void ranks_sort(struct predictions *predictions, struct roc_rules rules);

void *ranks_analyse(const struct predictions *predictions, const void *state,
                    const double *weights);
double ranks_apply(union formula formula, void *analysis);
struct population ranks_population(const void *state);

/* DeLong's method, for a two-class AUC. */
bool ranks_infer(const struct measure *measure, const struct result *result,
                 const struct result *other, struct interval *interval);

#endif
