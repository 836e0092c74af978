/* How much trained networks use their inputs, judged by the weights of their first layer. */
#ifndef SEARCH_USAGE_H
#define SEARCH_USAGE_H

#include "model/model.h"

/* A new array [columns] of the squared weights that each column's features have. */
double *usage_of_columns(const struct committee *committee, size_t columns);

/* Removes the features whose weights are all 0, as the lasso and the rounding leave them. */
void usage_prune(struct committee *committee);

/* Sets the weights of this feature to 0 in each network. */
void usage_clear(struct committee *committee, const struct feature *feature);

#endif
