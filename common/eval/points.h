/* The evaluator functions for points in clusters. Its state is a struct points, and its analysis a
 * struct clustering. */
#ifndef EVAL_POINTS_H
#define EVAL_POINTS_H

#include "eval/evaluator.h"
#include "metrics/clustering.h"

/* The cluster is the prediction's column, else the last; any other that no option names is a
 * coordinate. */
void points_bind(struct predictions *predictions);
void points_add(const struct predictions *predictions, void *state, const struct block *block);
void points_merge(void *into, void *from);

/* Keeps at most `max_points` points of each group, drawn by --seed, in their order. */
void points_sample(struct predictions *predictions, size_t max_points);

void *points_analyse(const struct predictions *predictions, const void *state,
                     const double *weights);
void points_discard(void *analysis);
double points_apply(union formula formula, void *analysis);

#endif
