#include "net/sampler.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define THRESHOLD_SHARE 0.5

struct sampler *sampler_new(size_t rows, size_t width)
{
    struct sampler *sampler = allocate_aligned(1, sizeof *sampler);
    sampler->width = round_up(width, GEMM_PAD);
    sampler->deltas = (struct matrix_view){allocate_aligned(rows, sampler->width * sizeof(float)),
                                           sampler->width};
    sampler->draws = allocate_aligned(rows, sizeof *sampler->draws);
    sampler->kept = allocate_aligned(rows, sizeof *sampler->kept);
    return sampler;
}

void sampler_free(struct sampler *sampler)
{
    if (!sampler)
        return;
    free(sampler->deltas.values);
    free(sampler->draws);
    free(sampler->kept);
    free(sampler);
}

/* Small squares would be denormal as floats, and slow. */
static double sum_of_squares(const float *values, size_t count)
{
    double sums[4] = {0};
    for (size_t at = 0; at < count; at += COUNT(sums))
        for (size_t i = 0; i < COUNT(sums); i++)
            sums[i] += (double)values[at + i] * values[at + i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* The first row is always kept, so that no step is empty. So is a row whose norm is NaN. */
void sampler_draw(const struct sampler *sampler, uint64_t key, size_t first, size_t rows)
{
    for (size_t row = first; row < first + rows; row++) {
        struct random random = random_start(key, row);
        double squares = sum_of_squares(matrix_row(sampler->deltas, row), sampler->width);
        double chance = sqrt(squares) / sampler->threshold, factor = 1;
        if (row > 0 && chance < 1)
            factor = random_uniform(&random) < chance ? 1 / chance : 0;
        sampler->draws[row] = (struct row_draw){squares, (float)factor};
    }
}

void sampler_list(struct sampler *sampler, size_t rows)
{
    double squares = 0;
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        squares += sampler->draws[row].squares;
        sampler->kept[count] = row;
        count += sampler->draws[row].factor > 0;
    }
    sampler->count = count;
    sampler->threshold = THRESHOLD_SHARE * sqrt(squares / (double)rows);
}

static void copy_block(const struct sampler *sampler, const float *from, float *to, size_t stride,
                       struct block block)
{
    for (size_t i = block.top; i < block.top + block.rows; i++)
        memmove(to + i * stride + block.left, from + sampler->kept[i] * stride + block.left,
                block.columns * sizeof *to);
}

void sampler_copy(const struct sampler *sampler, const struct pass *from, const struct pass *to,
                  size_t level, struct block block)
{
    struct matrix_view values = from->levels[level].dense;
    copy_block(sampler, values.values, to->levels[level].dense.values, values.stride, block);
    if (from->slopes[level])
        copy_block(sampler, from->slopes[level], to->slopes[level], values.stride, block);
}

void sampler_copy_deltas(const struct sampler *sampler, struct matrix_view to, size_t first,
                         size_t rows)
{
    for (size_t i = first; i < first + rows; i++) {
        const float *deltas = matrix_row(sampler->deltas, sampler->kept[i]);
        float factor = sampler->draws[sampler->kept[i]].factor, *out = matrix_row(to, i);
        for (size_t n = 0; n < sampler->width; n++)
            out[n] = deltas[n] * factor;
    }
}
