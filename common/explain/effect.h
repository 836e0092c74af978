/* Partial dependence: the mean prediction, with one or two of the subject's inputs set to each
 * point of a grid. */
#ifndef EXPLAIN_EFFECT_H
#define EXPLAIN_EFFECT_H

#include "explain/probe.h"

enum { EFFECT_MAX_AXES = 2 };

/* A side of the grid has at most `points`, or each category. Unless `positive` is NULL, only that
 * class gets a column of scores. */
void effect_write(const struct subject *subject, const struct dataset *table, const size_t *inputs,
                  size_t count, size_t points, const char *positive, struct writer *out);

#endif
