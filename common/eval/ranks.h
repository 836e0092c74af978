/* The evaluator functions for scored rows. Its state is a struct ranks, and its analysis a struct
 * roc. Bind with scores_bind. */
#ifndef EVAL_RANKS_H
#define EVAL_RANKS_H

#include "eval/evaluator.h"
#include "metrics/roc.h"

struct ranks {
    struct scored_rows rows; /* until settled, with labels for classes and a column for a series */
    size_t capacity, series;
    bool improper; /* some row's scores are no probabilities */
};

void ranks_add(struct side *side, void *state, const struct outcome *outcome);

/* Sets the classes and the positive one, and gives each class its scores. With `every_class`, and
 * a column for each, the positive class is not taken as given. Returns whether the scores are
 * probabilities. */
bool ranks_settle(struct side *side, bool every_class);

/* Then sorts every group's rows. */
void ranks_sort(struct side *side, struct roc_rules rules);

void *ranks_analyse(const struct side *side, const void *state, const double *weights);
double ranks_apply(union formula formula, void *analysis);
struct units ranks_units(const void *state);

/* DeLong's method, for a two-class AUC. */
bool ranks_infer(const struct measure *measure, const struct subject *subject,
                 const struct subject *other, struct interval *interval);

#endif
