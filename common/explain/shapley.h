/* Shapley values. A set of inputs is worth the mean prediction over the background rows, when those
 * inputs take their values from the row that is explained. */
#ifndef EXPLAIN_SHAPLEY_H
#define EXPLAIN_SHAPLEY_H

#include "explain/probe.h"

enum { SHAPLEY_MAX_EXACT = 20 }; /* inputs */

struct shapley_config {
    struct subset background;
    size_t orders;   /* of the inputs, that are drawn for each background row; 0 takes every set */
    size_t positive; /* the place of the class to explain, or NOT_FOUND for each row's own */
};

/* Where things stand in a row's values. The base and the inputs' values sum to its prediction. */
enum { SHAPLEY_CLASS, SHAPLEY_BASE, SHAPLEY_FIRST_INPUT };

/* A new array [rows][SHAPLEY_FIRST_INPUT + inputs]. The class is an id, or NaN in regression. Each
 * row advances the progress bar by 1. */
double *shapley_values(const struct subject *subject, struct subset rows,
                       const struct shapley_config *config);

#endif
