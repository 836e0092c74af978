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
    size_t count, capacity;
    uint32_t *slots; /* a cell's index plus 1, or 0 */
    size_t mask;
};

/* For a cell that is not there. */
void cells_insert(struct cells *cells, struct cell cell, double weight);

/* Steps by these irrational shares of the slots keep the cells of few labels apart. */
static inline size_t cells_hash(const struct cells *cells, uint32_t truth, uint32_t prediction,
                                uint32_t rival)
{
    uint64_t hash =
        truth * 0xc13fa9a902a6328f + prediction * 0x91e10da5c79e7b1d + rival * 0x9e3779b97f4a7c15;
    return (size_t)((uint128)hash * (cells->mask + 1) >> 64);
}

/* The cell's weight, or NULL if it is not there. */
static inline double *cells_find(const struct cells *cells, uint32_t truth, uint32_t prediction,
                                 uint32_t rival)
{
    for (size_t slot = cells_hash(cells, truth, prediction, rival); cells->count; slot++) {
        size_t number = cells->slots[slot & cells->mask];
        if (!number)
            break;
        const struct cell *known = &cells->at[number - 1];
        if (known->truth == truth && known->prediction == prediction && known->rival == rival)
            return &cells->weights[number - 1];
    }
    return NULL;
}

/* The cell's index; if it was not there, it now is, with no weight. */
static inline size_t cells_place(struct cells *cells, struct cell cell)
{
    const double *known = cells_find(cells, cell.truth, cell.prediction, cell.rival);
    if (known)
        return (size_t)(known - cells->weights);
    cells_insert(cells, cell, 0);
    return cells->count - 1;
}

static inline void cells_add(struct cells *cells, struct cell cell, double weight)
{
    double *known = cells_find(cells, cell.truth, cell.prediction, cell.rival);
    if (known)
        *known += weight;
    else
        cells_insert(cells, cell, weight);
}

/* A new array of the cells' indexes, by truth and then by prediction. */
uint32_t *cells_order(const struct cells *cells);

#endif
