#include "data/grid.h"

#include "base/bits.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK_VALUES = 1 << 21, OVERREAD = 16 };

struct grid grid_empty(size_t width)
{
    struct grid grid = {.width = width};
    while (MAX(width, 1) << grid.shift < BLOCK_VALUES)
        grid.shift++;
    return grid;
}

static size_t block_size(const struct grid *grid)
{
    return (grid->width << grid->shift) + OVERREAD;
}

/* The first block is touched only as far as it is filled, since most tables end in it. Huge pages
 * for the rest spare the faults, and the misses in the page table as rows are drawn at random. */
static float *new_floats(size_t count, size_t block)
{
    if (!block)
        return allocate(count, sizeof(float));
    return memset(allocate_large(count, sizeof(float)), 0, count * sizeof(float));
}

static void widen(const struct grid *grid, struct grid_block *block)
{
    const float *narrow = block->values;
    double *wide = allocate(block_size(grid), sizeof *wide);
    size_t rows = grid->rows - ((size_t)(block - grid->blocks) << grid->shift);
    for (size_t i = 0; i < MIN(rows * grid->width, block_size(grid)); i++)
        wide[i] = narrow[i];
    free(block->values);
    *block = (struct grid_block){wide, false};
}

void grid_set(struct grid *grid, size_t row, size_t column, double value)
{
    struct grid_block *block = &grid->blocks[row >> grid->shift];
    if (block->narrow && bits_of((float)value) != bits_of(value))
        widen(grid, block);
    void *values = (void *)grid_row(grid, row).values;
    if (block->narrow)
        ((float *)values)[column] = (float)value;
    else
        ((double *)values)[column] = value;
}

/* Returns whether every value is a number that a float holds. */
static bool narrow_all(const double *from, float *to, size_t count)
{
    typedef double pair __attribute__((vector_size(16)));
    typedef float narrow_pair __attribute__((vector_size(8)));
    int64_t __attribute__((vector_size(16))) inexact = {0};
    for (size_t i = 0; i + 2 <= count; i += 2) {
        pair wide = {from[i], from[i + 1]};
        narrow_pair narrow = __builtin_convertvector(wide, narrow_pair);
        memcpy(to + i, &narrow, sizeof narrow);
        inexact |= __builtin_convertvector(narrow, pair) != wide;
    }
    return !(inexact[0] | inexact[1]) &&
           (!count || (to[count - 1] = (float)from[count - 1]) == from[count - 1]);
}

bool grid_add(struct grid *grid, const double *row)
{
    size_t at = grid->rows++, block = at >> grid->shift;
    if (block << grid->shift == at) {
        grid->blocks = grow(grid->blocks, block, sizeof *grid->blocks);
        grid->blocks[block] = (struct grid_block){new_floats(block_size(grid), block), true};
    }
    if (grid->blocks[block].narrow &&
        narrow_all(row, (void *)grid_row(grid, at).values, grid->width))
        return false;
    bool has_nan = false;
    for (size_t i = 0; i < grid->width; i++) {
        grid_set(grid, at, i, row[i]);
        has_nan |= isnan(row[i]);
    }
    return has_nan;
}

/* A fixed count lets the compiler use vectors. */
static ALWAYS_INLINE void stretch(float *restrict low, float *restrict high, struct grid_row row,
                                  size_t first)
{
    for (size_t i = 0; i < OVERREAD; i++) {
        float value = (float)grid_value(row, first + i);
        low[i] = value < low[i] ? value : low[i];
        high[i] = value > high[i] ? value : high[i];
    }
}

struct grid_ranges grid_ranges(const struct grid *grid)
{
    size_t room = grid->width + OVERREAD;
    struct grid_ranges ranges = {allocate(room, sizeof(float)), allocate(room, sizeof(float))};
    for (size_t i = 0; i < room; i++)
        ranges.high[i] = -(ranges.low[i] = INFINITY);
    for (size_t r = 0; r < grid->rows; r++) {
        struct grid_row row = grid_row(grid, r);
        for (size_t i = 0; i < grid->width && row.narrow; i += OVERREAD)
            stretch(ranges.low + i, ranges.high + i, (struct grid_row){row.values, true}, i);
        for (size_t i = 0; i < grid->width && !row.narrow; i += OVERREAD)
            stretch(ranges.low + i, ranges.high + i, (struct grid_row){row.values, false}, i);
    }
    return ranges;
}
