/* The pairs of a LIBSVM file are one column to a model, but each index is one to its user. */
#ifndef EXPLAIN_INDICES_H
#define EXPLAIN_INDICES_H

#include "model/model.h"

enum { INDICES_MAX = 200 };

/* If the model takes pairs, gives each of the first dataset's INDICES_MAX commonest indices a
 * column of numbers, named by the index, in the model and in the datasets. Any others stay
 * together, in a column named "others". No prediction changes. */
void indices_to_columns(struct model *model, struct dataset *datasets, size_t count);

#endif
