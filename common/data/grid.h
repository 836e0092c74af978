/* Rows of doubles in memory. A block of rows takes half the room as long as floats hold its values
 * exactly. A row can be read 16 values beyond its end. */
#ifndef DATA_GRID_H
#define DATA_GRID_H

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>

struct grid_row {
    const void *values;
    bool narrow; /* they are floats */
};

struct grid {
    size_t width, rows;
    unsigned shift; /* from a row to its block */
    struct grid_block {
        void *values;
        bool narrow;
    } *blocks;
};

struct grid grid_empty(size_t width);

/* Returns whether the row has a NaN. */
bool grid_add(struct grid *grid, const double *row);

void grid_set(struct grid *grid, size_t row, size_t column, double value);

/* Each column's least and greatest number, rounded to floats. Free both arrays. */
struct grid_ranges {
    float *low, *high;
} grid_ranges(const struct grid *grid);

static inline struct grid_row grid_row(const struct grid *grid, size_t row)
{
    struct grid_block block = grid->blocks[row >> grid->shift];
    size_t at = (row & (((size_t)1 << grid->shift) - 1)) * grid->width;
    return (struct grid_row){(char *)block.values + at * (block.narrow ? 4 : 8), block.narrow};
}

static inline double grid_value(struct grid_row row, size_t column)
{
    return row.narrow ? ((const float *)row.values)[column] : ((const double *)row.values)[column];
}

static inline void grid_prefetch(struct grid_row row, size_t first, size_t count)
{
    size_t size = row.narrow ? sizeof(float) : sizeof(double);
    for (size_t at = first * size; at < (first + count) * size + CACHE_LINE; at += CACHE_LINE)
        __builtin_prefetch((const char *)row.values + at);
}

#endif
