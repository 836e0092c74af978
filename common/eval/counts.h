/* The evaluator functions for pairs of labels. Its state is a struct cells, and its analysis a
 * struct tally. With --threshold, the predictions are made from scores. */
#ifndef EVAL_COUNTS_H
#define EVAL_COUNTS_H

#include "eval/evaluator.h"
#include "metrics/tally.h"

void counts_bind(struct side *side);
void counts_add(struct side *side, void *state, const struct outcome *outcome);

enum counts_use {
    COUNTS_SHOWN,    /* labels that do not match get a warning */
    COUNTS_JUDGED,   /* they are an error */
    COUNTS_CLUSTERS, /* they are expected */
};

/* Sets the classes and the positive one, and turns the cells' labels into class numbers. */
void counts_settle(struct side *side, enum counts_use use);

/* With F1, and 0 for 0/0. */
void *counts_analyse(const struct side *side, const void *state, const double *weights);

double counts_apply(union formula formula, void *analysis);
struct units counts_units(const void *state);

#endif
