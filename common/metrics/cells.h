/* The cells of a confusion matrix that are not zero. A zeroed set is empty. */
#ifndef METRICS_CELLS_H
#define METRICS_CELLS_H

#include "base/bits.h"

#include <stddef.h>

#define CELL_NO_ANSWER UINT32_MAX /* as a prediction */

/* `rival` is another model's prediction, where two are compared; it keeps their cells paired. */
struct cell {
    uint32_t truth, prediction, rival;
};

struct cells {
    struct cell *at; /* in the order of their arrival */
    double *weights;
    size_t count;
    uint32_t *slots; /* a cell's index plus 1, or 0 */
    size_t mask;
};

/* Appends a cell that is not there, with no weight. Returns its index. A struct as the argument
 * would be built in memory for every row. */
size_t cells_insert(struct cells *cells, uint32_t truth, uint32_t prediction, uint32_t rival);

/* Steps by these irrational shares of the slots keep the cells of few labels apart. */
static inline size_t cells_hash(const struct cells *cells, struct cell cell)
{
    uint64_t hash = cell.truth * 0xc13fa9a902a6328f + cell.prediction * 0x91e10da5c79e7b1d +
                    cell.rival * 0x9e3779b97f4a7c15;
    return (size_t)((uint128)hash * (cells->mask + 1) >> 64);
}

/* The cell's index, or SIZE_MAX if it is not there. */
static inline size_t cells_find(const struct cells *cells, struct cell cell)
{
    for (size_t slot = cells_hash(cells, cell); cells->count; slot++) {
        size_t number = cells->slots[slot & cells->mask];
        if (!number)
            break;
        const struct cell *known = &cells->at[number - 1];
        if (known->truth == cell.truth && known->prediction == cell.prediction &&
            known->rival == cell.rival)
            return number - 1;
    }
    return SIZE_MAX;
}

/* The cell's index. If it was not there, it is added with no weight. */
static inline size_t cells_place(struct cells *cells, struct cell cell)
{
    size_t index = cells_find(cells, cell);
    return index != SIZE_MAX ? index : cells_insert(cells, cell.truth, cell.prediction, cell.rival);
}

/* The same, and adds to its weight. */
static inline size_t cells_add(struct cells *cells, struct cell cell, double weight)
{
    size_t index = cells_place(cells, cell);
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a placed cell has a weight */
    cells->weights[index] += weight;
    return index;
}

/* A new array of the cells' indexes, by truth and then by prediction. */
uint32_t *cells_order(const struct cells *cells);

#endif
