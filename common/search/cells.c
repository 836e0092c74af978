#include "search/cells.h"

#include "base/memory.h"

#include <stdlib.h>

#define PRIOR_ROWS 4 /* without an error, that each cell starts with */

struct cell_sums cell_sums_new(const struct errors *errors, size_t rows)
{
    return (struct cell_sums){.errors = errors,
                              .rows = rows,
                              .cells = allocate(rows, sizeof(uint32_t)),
                              .sums = allocate(CELLS, (errors->width + 2) * sizeof(float))};
}

void cell_sums_free(struct cell_sums *sums)
{
    free(sums->cells);
    free(sums->sums);
}

/* A cell holds the sum of the variances, the sum of the squared errors, and the sums of
 * the errors. */
enum { VARIANCE, SQUARES, ERRORS };

static float *cell_of(const struct cell_sums *sums, size_t row)
{
    return sums->sums + sums->cells[row] * (ERRORS + sums->errors->width);
}

/* Returns the variance that PRIOR_ROWS rows have. */
static double add_up(const struct cell_sums *sums)
{
    const struct errors *errors = sums->errors;
    float total = 0;
    for (size_t row = 0; row < sums->rows; row++) {
        float *cell = cell_of(sums, row);
        const float *values = errors->values + row * errors->width;
        total += errors->variances[row];
        cell[VARIANCE] += errors->variances[row];
        for (size_t c = 0; c < errors->width; c++) {
            cell[SQUARES] += values[c] * values[c];
            cell[ERRORS + c] += values[c];
        }
    }
    return PRIOR_ROWS * (double)total / (double)sums->rows + 1e-30;
}

/* In a useless cell, the square of the sum is the sum of the squares, on average. What is more than
 * that comes from the products of different rows' errors. */
double cells_test(const struct cell_sums *sums)
{
    size_t width = sums->errors->width;
    double prior = add_up(sums), gain = 0, variance = 0;
    for (size_t row = 0; row < sums->rows; row++) {
        float *cell = cell_of(sums, row);
        if (cell[VARIANCE] == 0 && cell[SQUARES] == 0)
            continue;
        double products = -cell[SQUARES], weight = 1 / (cell[VARIANCE] + prior);
        for (size_t c = 0; c < width; c++)
            products += (double)cell[ERRORS + c] * cell[ERRORS + c];
        double others = MAX(cell[VARIANCE] - sums->errors->variances[row], 0);
        gain += weight * products;
        variance += 2 * (double)width * weight * weight * cell[VARIANCE] * others;
        memset(cell, 0, (ERRORS + width) * sizeof *cell);
    }
    return gain / sqrt(variance + 1);
}

void cells_subtract(const struct cell_sums *sums)
{
    const struct errors *errors = sums->errors;
    double prior = add_up(sums);
    for (size_t row = 0; row < sums->rows; row++) {
        const float *cell = cell_of(sums, row);
        for (size_t c = 0; c < errors->width; c++)
            errors->values[row * errors->width + c] -=
                (float)(errors->variances[row] * cell[ERRORS + c] / (cell[VARIANCE] + prior));
    }
    for (size_t row = 0; row < sums->rows; row++)
        memset(cell_of(sums, row), 0, (ERRORS + errors->width) * sizeof(float));
}
