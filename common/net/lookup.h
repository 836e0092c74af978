/* The update of a layer's lookups. */
#ifndef NET_LOOKUP_H
#define NET_LOOKUP_H

#include "net/update.h"

void lookup_update(const struct layer *layer, const struct layer_state *state, size_t rows,
                   const struct optimizer *optimizer);

/* Turns the differences between knots, where they stand, into the knots' weights. */
void lookup_add_differences(const struct layer *layer);

/* The step of a group lasso. */
void lookup_shrink(const struct layer *layer, float amount);

#endif
