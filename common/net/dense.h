/* The update of a layer's dense weights. */
#ifndef NET_DENSE_H
#define NET_DENSE_H

#include "net/update.h"

/* Readies a state for tasks that each update about `task_size` weights. */
void dense_prepare(const struct layer *layer, struct layer_state *state, size_t task_size);

void dense_update(const struct layer *layer, const struct layer_state *state, size_t task,
                  size_t rows, const struct optimizer *optimizer);

#endif
