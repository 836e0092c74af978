/* The pairs of a LIBSVM row, as a bag. */
#ifndef DATA_PAIRS_H
#define DATA_PAIRS_H

#include "data/bags.h"
#include "table/libsvm.h"

/* Adds the table's present row to the bags, and returns its number. `scratch` starts zeroed. */
static inline double pairs_read(struct table *table, struct libsvm_row *scratch, struct bags *bags)
{
    libsvm_read(table, scratch);
    for (size_t i = 0; i < scratch->count; i++)
        bags_add(bags, scratch->indices[i], scratch->values[i]);
    return bags_end(bags);
}

#endif
