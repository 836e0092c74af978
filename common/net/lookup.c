/* A number shares its input between two knots, so a row costs two
 * lookups however many knots there are. The difference between neighbouring knots is the weight of
 * a ramp, which rises from one to the other. The optimizer works on those differences, because a
 * step in one of them moves all knots beyond it, and so the curve stays smooth. */
#include "net/lookup.h"

#include <string.h>

/* row += sign * the row of its neighbour toward the pivot, for knots that are so far from it. */
static void add_inner(const struct layer *layer, const struct knot_run *run, size_t distance,
                      float sign)
{
    size_t stride = layer->embeddings[LOOKUPS].stride;
    float *pivot = layer_embedding_row(layer, LOOKUPS, run->first + run->pivot);
    if (distance <= run->pivot)
        layer->kernels->axpy(sign, pivot - (distance - 1) * stride, pivot - distance * stride,
                             stride);
    if (run->pivot + distance < run->count)
        layer->kernels->axpy(sign, pivot + (distance - 1) * stride, pivot + distance * stride,
                             stride);
}

void lookup_add_differences(const struct layer *layer)
{
    for (const struct knot_run *run = layer->runs; run < layer->runs + layer->run_count; run++)
        for (size_t distance = 2; distance < run->count; distance++)
            add_inner(layer, run, distance, 1);
}

static void take_differences(const struct layer *layer)
{
    for (const struct knot_run *run = layer->runs; run < layer->runs + layer->run_count; run++)
        for (size_t distance = run->count - 1; distance >= 2; distance--)
            add_inner(layer, run, distance, -1);
}

/* The gradient of a difference is the sum of the gradients of the knots that it moves. */
static void sum_inward(const struct layer *layer, const struct knot_run *run, float *gradients)
{
    size_t stride = layer->embeddings[LOOKUPS].stride;
    float *first = gradients + run->first * stride;
    for (size_t knot = 0; knot + 1 < run->pivot; knot++)
        layer->kernels->axpy(1, first + knot * stride, first + (knot + 1) * stride, stride);
    for (size_t knot = run->count - 1; knot > run->pivot + 1; knot--)
        layer->kernels->axpy(1, first + knot * stride, first + (knot - 1) * stride, stride);
    memset(first + run->pivot * stride, 0, stride * sizeof *first);
}

void lookup_update(const struct layer *layer, const struct layer_state *state, size_t rows,
                   const struct optimizer *optimizer)
{
    const struct embedding *lookups = &layer->embeddings[LOOKUPS];
    const struct sparse_row *in = state->input.sparse[LOOKUPS];
    size_t size = lookups->inputs * lookups->stride;
    float *gradients = memset(state->lookup_gradients, 0, size * sizeof *gradients);
    for (size_t row = 0; row < rows; row++)
        optimizer->kernels->scatter(in[row].entries, in[row].count, matrix_row(state->deltas, row),
                                    lookups->stride, gradients);
    for (size_t i = 0; i < layer->run_count; i++)
        sum_inward(layer, &layer->runs[i], gradients);
    take_differences(layer);
    optimizer_step(optimizer, gradients, layer->offset + lookups->offset, size);
    lookup_add_differences(layer);
}

void lookup_shrink(const struct layer *layer, float amount)
{
    const struct embedding *lookups = &layer->embeddings[LOOKUPS];
    struct packed table = {.kernels = layer->weights.kernels,
                           .panel = PACKED_ONE_PANEL,
                           .rows = lookups->inputs,
                           .columns = lookups->stride,
                           .values = layer_embedding_row(layer, LOOKUPS, 0)};
    take_differences(layer);
    packed_shrink_rows(&table, table.rows, amount);
    lookup_add_differences(layer);
}
