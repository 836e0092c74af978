#include "net/transfer.h"

#include <string.h>

/* A function of the whole row is the same for any threshold, and keeps more digits without it. */
static void apply_function(const struct transfer *transfer, const struct activation *function,
                           double *values, size_t count)
{
    double threshold = function->shape == SHAPE_ROW ? 0 : transfer->threshold;
    for (size_t i = 0; threshold != 0 && i < count; i++)
        values[i] -= threshold;
    activation_apply(function, transfer->steepness, transfer->derivative, values, count);
}

static void apply_to_row(const struct transfer *transfer, double *row)
{
    size_t inputs = transfer->inputs, count = transfer->weights ? 1 : inputs;
    if (transfer->weights) {
        long double sum = 0; /* where it is wider, no product overflows */
        for (size_t i = 0; i < inputs; i++)
            sum += (long double)transfer->weights[i] * row[i];
        row[0] = (double)sum;
    }
    for (size_t i = 1; i < transfer->function_count; i++)
        memcpy(row + i * inputs, row, count * sizeof *row);
    for (size_t i = 0; i < transfer->function_count; i++)
        apply_function(transfer, &transfer->functions[i], row + i * inputs, count);
}

void transfer_apply(const struct transfer *transfer, double *values, size_t rows)
{
    size_t width = transfer->function_count * transfer->inputs;
    bool elementwise = transfer->function_count == 1 && !transfer->weights &&
                       transfer->functions->shape != SHAPE_ROW;
    if (elementwise) {
        apply_function(transfer, transfer->functions, values, rows * width);
        return;
    }
    for (size_t row = 0; row < rows; row++)
        apply_to_row(transfer, values + row * width);
}
