/* Rows of doubles in memory. A block of rows takes less room as long as bytes or floats hold its
 * values exactly. A row can be read GRID_OVERREAD values beyond its end. */
#ifndef DATA_GRID_H
#define DATA_GRID_H

#include "base/memory.h"
#include "simd/strip.h"

#include <stdbool.h>
#include <stddef.h>

enum { GRID_OVERREAD = 16 };

struct grid_row {
    const void *values;
    enum storage storage;
};

struct grid {
    size_t width, rows;
    unsigned shift; /* from a row to its block */
    struct grid_block {
        void *values;
        enum storage storage;
    } *blocks;
};

struct grid grid_empty(size_t width);

/* Returns whether the row has a NaN. */
bool grid_add(struct grid *grid, const double *row);

void grid_set(struct grid *grid, size_t row, size_t column, double value);

/* Sums up the columns from `first` on, over rows[count]; or if that is NULL, over the first `count`
 * rows. `sums` is zeroed but for its width and origins. */
void grid_sum_strip(const struct grid *grid, const size_t *rows, size_t count, size_t first,
                    struct strip_sums *sums);

static inline struct grid_row grid_row(const struct grid *grid, size_t row)
{
    struct grid_block block = grid->blocks[row >> grid->shift];
    size_t at = (row & (((size_t)1 << grid->shift) - 1)) * grid->width;
    return (struct grid_row){(char *)block.values + at * storage_size(block.storage),
                             block.storage};
}

static inline double grid_value(struct grid_row row, size_t column)
{
    return storage_value(row.values, row.storage, column);
}

static inline void grid_prefetch(struct grid_row row, size_t first, size_t count)
{
    size_t size = storage_size(row.storage);
    for (size_t at = first * size; at < (first + count) * size + CACHE_LINE; at += CACHE_LINE)
        __builtin_prefetch((const char *)row.values + at);
}

#endif
