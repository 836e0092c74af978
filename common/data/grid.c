#include "data/grid.h"

#include "base/bits.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { BLOCK_VALUES = 1 << 21 };

struct grid grid_empty(size_t width)
{
    struct grid grid = {.width = width};
    while (MAX(width, 1) << grid.shift < BLOCK_VALUES)
        grid.shift++;
    return grid;
}

/* The first block is touched only as far as it is filled, since most tables end in it. Huge pages
 * for the rest spare the faults, and the misses in the page table as rows are drawn at random. */
static struct grid_block new_block(const struct grid *grid, size_t index, enum storage storage)
{
    size_t count = (grid->width << grid->shift) + GRID_OVERREAD, size = storage_size(storage);
    if (!index || storage == AS_DOUBLES)
        return (struct grid_block){allocate(count, size), storage};
    return (struct grid_block){memset(allocate_large(count, size), 0, count * size), storage};
}

/* The smallest that holds the value exactly. */
static enum storage storage_for(double value)
{
    if (value >= 0 && value <= UCHAR_MAX && bits_of((unsigned char)value) == bits_of(value))
        return AS_BYTES;
    return bits_of((float)value) == bits_of(value) ? AS_FLOATS : AS_DOUBLES;
}

static void put(struct grid_block block, size_t at, double value)
{
    if (block.storage == AS_DOUBLES)
        ((double *)block.values)[at] = value;
    else if (block.storage == AS_FLOATS)
        ((float *)block.values)[at] = (float)value;
    else
        ((unsigned char *)block.values)[at] = (unsigned char)value;
}

static void widen(const struct grid *grid, size_t index, enum storage storage)
{
    struct grid_block old = grid->blocks[index], wide = new_block(grid, index, storage);
    size_t rows = MIN(grid->rows - (index << grid->shift), (size_t)1 << grid->shift);
    for (size_t i = 0; i < rows * grid->width; i++)
        put(wide, i, storage_value(old.values, old.storage, i));
    free(old.values);
    grid->blocks[index] = wide;
}

void grid_set(struct grid *grid, size_t row, size_t column, double value)
{
    size_t index = row >> grid->shift;
    enum storage now = grid->blocks[index].storage;
    if (now != AS_DOUBLES && storage_for(value) < now)
        widen(grid, index, storage_for(value));
    put(grid->blocks[index], (row - (index << grid->shift)) * grid->width + column, value);
}

typedef double pair __attribute__((vector_size(16)));
typedef int64_t pair_bits __attribute__((vector_size(16)));

/* These two return whether they could store every value. They take no NaN. */
static bool store_floats(const double *from, float *to, size_t count)
{
    typedef float narrow_pair __attribute__((vector_size(8)));
    pair_bits inexact = {0};
    for (size_t i = 0; i + 2 <= count; i += 2) {
        pair wide = {from[i], from[i + 1]};
        narrow_pair narrow = __builtin_convertvector(wide, narrow_pair);
        memcpy(to + i, &narrow, sizeof narrow);
        inexact |= __builtin_convertvector(narrow, pair) != wide;
    }
    return !(inexact[0] | inexact[1]) &&
           (!count || (to[count - 1] = (float)from[count - 1]) == from[count - 1]);
}

/* Adding 2^52 leaves a whole number in the lowest bits. */
static bool store_bytes(const double *from, unsigned char *to, size_t count)
{
    const int64_t offset = (int64_t)bits_of(0x1p52);
    pair_bits inexact = {0};
    for (size_t i = 0; i < count; i += 2) {
        pair wide = {from[i], from[MIN(i + 1, count - 1)]};
        pair_bits byte = (pair_bits)(wide + 0x1p52) & UCHAR_MAX;
        inexact |= (pair_bits)((pair)(byte | offset) - 0x1p52) ^ (pair_bits)wide;
        to[i] = (unsigned char)byte[0];
        to[i + 1] = (unsigned char)byte[1];
    }
    return !(inexact[0] | inexact[1]);
}

bool grid_add(struct grid *grid, const double *row)
{
    size_t at = grid->rows++, index = at >> grid->shift;
    if (index << grid->shift == at) {
        bool as_bytes = !index || grid->blocks[index - 1].storage == AS_BYTES;
        grid->blocks = grow(grid->blocks, index, sizeof *grid->blocks);
        grid->blocks[index] = new_block(grid, index, as_bytes ? AS_BYTES : AS_FLOATS);
    }
    struct grid_row to = grid_row(grid, at);
    if ((to.storage == AS_BYTES && store_bytes(row, (void *)to.values, grid->width)) ||
        (to.storage == AS_FLOATS && store_floats(row, (void *)to.values, grid->width)))
        return false;
    bool has_nan = false;
    for (size_t i = 0; i < grid->width; i++) {
        grid_set(grid, at, i, row[i]);
        has_nan |= isnan(row[i]);
    }
    return has_nan;
}

void grid_sum_strip(const struct grid *grid, const size_t *rows, size_t count, size_t first,
                    struct strip_sums *sums)
{
    enum { AHEAD = 8 };
    const struct strip_kernels *kernels = strip_kernels();
    for (size_t i = 0; i < sums->width; i++)
        sums->high[i] = -(sums->low[i] = INFINITY);

    /* The kernel takes a few rows at a time, which must be stored in the same way. */
    const void *taken[AHEAD];
    size_t waiting = 0;
    enum storage storage = AS_BYTES;
    for (size_t i = 0; i < count; i++) {
        size_t ahead = MIN(i + AHEAD, count - 1);
        struct grid_row row = grid_row(grid, rows ? rows[i] : i);
        grid_prefetch(grid_row(grid, rows ? rows[ahead] : ahead), first, sums->width);
        if (waiting == COUNT(taken) || row.storage != storage) {
            kernels->add_rows(sums, taken, waiting, storage);
            waiting = 0;
        }
        storage = row.storage;
        taken[waiting++] = (const char *)row.values + first * storage_size(storage);
    }
    kernels->add_rows(sums, taken, waiting, storage);
}
