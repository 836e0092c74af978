/* Partial dependence: the mean prediction with one or two columns set to each point of a grid. */
#ifndef EXPLAIN_EFFECT_H
#define EXPLAIN_EFFECT_H

#include "explain/probe.h"

enum { EFFECT_MAX_AXES = 2 };

struct axis {
    const struct column *column;
    double *points;
    size_t count;
};

/* Evenly spaced from the rows' least value to their greatest; or each of the model's categories
 * that they have. Bad usage for text, and an error if the column has no value. */
struct axis effect_axis(const struct input_column *input, struct subset rows, size_t points);

/* The points of the grid, along which the last axis runs fastest; and an axis's value at one. */
size_t effect_points(const struct axis *axes, size_t count);
double effect_value(const struct axis *axes, size_t count, size_t point, size_t axis);

/* A new array [points][predictor_width] of results, made on all threads. A class is the one of the
 * highest mean score. */
double *effect_of(const struct subject *subject, struct subset rows, const struct axis *axes,
                  size_t count);

#endif
