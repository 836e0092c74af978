#include "metrics/cells.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

enum { SLOTS_PER_CELL = 8 }; /* at least: a collision costs a mispredicted branch */

static void place(struct cells *cells, size_t index)
{
    size_t slot = cells_hash(cells, cells->at[index]);
    while (cells->slots[slot & cells->mask])
        slot++;
    cells->slots[slot & cells->mask] = (uint32_t)index + 1;
}

size_t cells_insert(struct cells *cells, uint32_t truth, uint32_t prediction, uint32_t rival)
{
    size_t index = cells->count++, sparseness = index < 4096 ? SLOTS_PER_CELL : 2;
    cells->at = grow(cells->at, index, sizeof *cells->at);
    cells->weights = grow(cells->weights, index, sizeof *cells->weights);
    cells->at[index] = (struct cell){truth, prediction, rival};
    cells->weights[index] = 0;
    if (index * sparseness >= cells->mask) {
        cells->mask = 2 * MAX(cells->mask, 15) + 1;
        free(cells->slots);
        cells->slots = allocate(cells->mask + 1, sizeof *cells->slots);
        for (size_t i = 0; i < index; i++)
            place(cells, i);
    }
    place(cells, index);
    return index;
}

uint32_t *cells_order(const struct cells *cells)
{
    uint64_t *keys = allocate(cells->count, sizeof *keys);
    for (size_t i = 0; i < cells->count; i++)
        keys[i] = (uint64_t)cells->at[i].truth << 32 | cells->at[i].prediction;
    uint32_t *order = sort_order(keys, cells->count);
    free(keys);
    return order;
}
