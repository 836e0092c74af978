#include "metrics/cells.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

enum { SLOTS_PER_CELL = 8 }; /* at least: a collision costs a mispredicted branch */

static void place(struct cells *cells, size_t index)
{
    struct cell cell = cells->at[index];
    size_t slot = cells_hash(cells, cell.truth, cell.prediction, cell.rival);
    while (cells->slots[slot & cells->mask])
        slot++;
    cells->slots[slot & cells->mask] = (uint32_t)index + 1;
}

void cells_insert(struct cells *cells, struct cell cell, double weight)
{
    size_t index = cells->count++, sparseness = index < 4096 ? SLOTS_PER_CELL : 2;
    if (!cells->weights || index == cells->capacity) {
        cells->capacity = MAX(2 * index, 2);
        cells->at = resize(cells->at, cells->capacity, sizeof *cells->at);
        cells->weights = resize(cells->weights, cells->capacity, sizeof *cells->weights);
    }
    cells->at[index] = cell;
    cells->weights[index] = weight;
    if (index * sparseness >= cells->mask) {
        cells->mask = 2 * MAX(cells->mask, 15) + 1;
        free(cells->slots);
        cells->slots = allocate(cells->mask + 1, sizeof *cells->slots);
        for (size_t i = 0; i < index; i++)
            place(cells, i);
    }
    place(cells, index);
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
