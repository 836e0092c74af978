/* The pairs of a LIBSVM file are one column to a model, but each index is one to its user. */
#ifndef EXPLAIN_INDICES_H
#define EXPLAIN_INDICES_H

#include "explain/probe.h"

enum { INDICES_MAX = 200 };

/* The subject for these datasets. If the model takes pairs, each of the first dataset's INDICES_MAX
 * commonest indices becomes a column of numbers in all of them, named by the index. Any others stay
 * together, in a column named "others". */
struct subject indices_to_columns(const struct model *model, struct dataset *datasets,
                                  size_t count);

#endif
