/* The update of a layer's sparse inputs. */
#ifndef NET_SPARSE_H
#define NET_SPARSE_H

#include "net/update.h"

struct sparse_state *sparse_state_new(const struct layer *layer);
void sparse_state_free(struct sparse_state *sparse);

void sparse_update(const struct layer *layer, const struct layer_state *state, size_t rows,
                   const struct optimizer *optimizer);

#endif
