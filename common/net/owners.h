/* A first layer with many inputs is shared among the threads by neurons. Each thread owns some of
 * them, with the weights that lead into them and out of them. It also encodes all rows for itself.
 * So neither the inputs nor the first layer's weights pass between the cores. */
#ifndef NET_OWNERS_H
#define NET_OWNERS_H

#include "base/memory.h"
#include "net/sampler.h"
#include "net/update.h"

/* It has arrays of its own for its neurons, although it uses only some of their columns. In a
 * shared array, each core would prefetch the columns that its neighbour is writing. */
struct owner {
    _Alignas(CACHE_LINE) size_t number;
    size_t count;         /* of the owners */
    size_t left, columns; /* its neurons, with any padding */
    struct pass pass;
    struct layer_state first, second;
};

/* Whether owners are quicker than threads that share the rows. */
bool owners_pay(const struct network *network, size_t rows, size_t threads);

/* `shared` and `states` are what all threads use for the other layers. */
struct owner owner_new(const struct pass *shared, const struct layer_state *states, size_t number,
                       size_t count);
void owner_free(struct owner *owner);

/* From the inputs in the owner's pass to its neurons' outputs in the shared one. */
void owner_forward(struct owner *owner, const struct pass *shared, size_t rows);

/* Moves the sampler's rows to the top of the owner's pass. */
void owner_keep_sample(const struct owner *owner, const struct sampler *sampler);

/* Updates the owner's weights, and its share of the further layers. The deltas of all layers but
 * the first must be ready. */
void owner_update(const struct owner *owner, const struct layer_state *states, size_t rows,
                  const struct optimizer *optimizer);

#endif
