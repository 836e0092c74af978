/* Permutation importance: how much the loss rises when a column is shuffled. The loss is the RMSE,
 * the log loss, or for a model without probabilities the share of wrong classes. */
#ifndef EXPLAIN_IMPORTANCE_H
#define EXPLAIN_IMPORTANCE_H

#include "explain/probe.h"

struct importance {
    size_t input;
    double value, low, high;
};

/* A new array, of each input's, the greatest first. Each row has a truth that the model knows. */
struct importance *importance_of(const struct subject *subject, struct subset rows, size_t repeats,
                                 double level);

#endif
