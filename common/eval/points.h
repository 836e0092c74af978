/* The evaluator functions for points in clusters. Its state is a struct points, and its analysis a
 * struct clustering. */
#ifndef EVAL_POINTS_H
#define EVAL_POINTS_H

#include "eval/evaluator.h"
#include "metrics/clustering.h"

/* The cluster is the prediction's column, else the last; any other that no option names is a
 * coordinate. */
void points_bind(struct side *side);
void points_add(struct side *side, void *state, const struct outcome *outcome);

/* Keeps at most `most` points of each group, drawn by --seed, in their order. */
void points_sample(struct side *side, size_t most);

void *points_analyse(const struct side *side, const void *state, const double *weights);
void points_discard(void *analysis);
double points_apply(union formula formula, void *analysis);

#endif
