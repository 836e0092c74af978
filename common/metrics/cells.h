/* The cells of a confusion matrix that are not zero. A zeroed set is empty. */
#ifndef METRICS_CELLS_H
#define METRICS_CELLS_H

#include <stddef.h>
#include <stdint.h>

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

void cells_insert(struct cells *cells, struct cell cell, double weight);

static inline size_t cells_hash(struct cell cell)
{
    uint64_t key = ((uint64_t)cell.truth << 40) + ((uint64_t)cell.rival << 20) + cell.prediction;
    key *= 0x9e3779b97f4a7c15;
    return (key ^ key >> 32) * 0xbf58476d1ce4e5b9 >> 32;
}

static inline void cells_add(struct cells *cells, struct cell cell, double weight)
{
    for (size_t slot = cells_hash(cell); cells->count && cells->slots[slot & cells->mask]; slot++) {
        size_t index = cells->slots[slot & cells->mask] - 1;
        const struct cell *known = &cells->at[index];
        if (!((known->truth ^ cell.truth) | (known->prediction ^ cell.prediction) |
              (known->rival ^ cell.rival))) {
            cells->weights[index] += weight;
            return;
        }
    }
    cells_insert(cells, cell, weight);
}

/* A new array of the cells' indexes, by truth and then by prediction. */
uint32_t *cells_order(const struct cells *cells);

#endif
