/* The backward pass through a layer's dense weights, and their update. */
#ifndef NET_DENSE_H
#define NET_DENSE_H

#include "net/update.h"

/* Gives the state what the backward pass needs. */
void dense_prepare(const struct layer *layer, struct layer_state *state);

/* Divides the update into tasks of about `task_size` weights. */
void dense_divide(const struct layer *layer, struct layer_state *state, size_t task_size);

/* Sets a block of a hidden layer's deltas from those of the next layer. The block must be
 * whole panels wide. */
void dense_propagate(const struct layer_state *state, const struct layer_state *next,
                     struct block block, const struct optimizer *optimizer);

/* The weights of one of the state's tasks. */
struct block dense_task(const struct layer *layer, const struct layer_state *state, size_t task);

/* Updates a block of whole panels, by the gradient of so many rows. */
void dense_update(const struct layer *layer, const struct layer_state *state, struct block block,
                  size_t rows, const struct optimizer *optimizer);

#endif
