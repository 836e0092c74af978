/* The evaluator functions for pairs of labels. Its state is a struct cells, and its analysis a
 * struct tally. With --threshold, the predictions are made from scores. */
#ifndef EVAL_COUNTS_H
#define EVAL_COUNTS_H

#include "eval/evaluator.h"
#include "metrics/tally.h"

void counts_bind(struct predictions *predictions);
void counts_add(const struct predictions *predictions, void *state, const struct block *block);
void counts_merge(void *into, void *from);

/* Dies before memory fills with scores that were taken for labels. */
void counts_trim(const struct predictions *predictions, void *state);

enum counts_use {
    COUNTS_SHOWN,    /* labels that do not match get a warning */
    COUNTS_SCORED,   /* they are an error */
    COUNTS_CLUSTERS, /* they are expected */
};

/* Sets the classes and the positive one, and turns the cells' labels into class numbers. */
void counts_finish(struct predictions *predictions, enum counts_use use);

/* With F1, and 0 for 0/0. */
void *counts_analyse(const struct predictions *predictions, const void *state,
                     const double *weights);

double counts_apply(union formula formula, void *analysis);
struct population counts_population(const void *state);

#endif
