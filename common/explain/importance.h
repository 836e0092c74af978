/* Permutation importance: how much the model's loss rises when a column is shuffled. */
#ifndef EXPLAIN_IMPORTANCE_H
#define EXPLAIN_IMPORTANCE_H

#include "explain/probe.h"

void importance_write(const struct subject *subject, const struct dataset *table, size_t repeats,
                      double level, struct writer *out);

#endif
