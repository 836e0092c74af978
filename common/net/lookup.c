/* A number shares its input between two knots, so a row costs two
 * lookups however many knots there are. The difference between neighbouring knots is the weight of
 * a ramp, which rises from one to the other. The optimizer works on those differences, because a
 * step in one of them moves all knots beyond it, and so the curve stays smooth. */
#include "net/lookup.h"

#include <string.h>

enum direction { OUTWARD = 1, INWARD = -1 }; /* from the pivot, or toward it */

/* Scans the knots below each pivot, and those above it, in a table laid out as the lookups are. */
static void scan_knots(const struct layer *layer, float *table, row_scan *scan, enum direction way)
{
    size_t stride = layer->embeddings[LOOKUPS].stride;
    ptrdiff_t up = way * (ptrdiff_t)stride;
    for (const struct knot_run *run = layer->runs; run < layer->runs + layer->run_count; run++) {
        float *pivot = table + (run->first + run->pivot) * stride;
        size_t below = run->pivot, above = run->count - 1 - below;
        if (below > 1)
            scan(pivot - (way == OUTWARD ? 1 : below) * stride, -up, below, stride);
        if (above > 1)
            scan(pivot + (way == OUTWARD ? 1 : above) * stride, up, above, stride);
    }
}

void lookup_add_differences(const struct layer *layer)
{
    scan_knots(layer, layer_embedding_row(layer, LOOKUPS, 0), layer->kernels->running_sums,
               OUTWARD);
}

static void take_differences(const struct layer *layer)
{
    scan_knots(layer, layer_embedding_row(layer, LOOKUPS, 0), layer->kernels->differences, OUTWARD);
}

/* The gradient of a difference is the sum of the gradients of the knots that it moves. */
static void sum_inward(const struct layer *layer, float *gradients)
{
    size_t stride = layer->embeddings[LOOKUPS].stride;
    scan_knots(layer, gradients, layer->kernels->running_sums, INWARD);
    for (const struct knot_run *run = layer->runs; run < layer->runs + layer->run_count; run++)
        memset(gradients + (run->first + run->pivot) * stride, 0, stride * sizeof *gradients);
}

void lookup_update(const struct layer *layer, const struct layer_state *state, size_t rows,
                   const struct optimizer *optimizer)
{
    const struct embedding *lookups = &layer->embeddings[LOOKUPS];
    const struct sparse_row *in = state->input.sparse[LOOKUPS];
    size_t size = lookups->inputs * lookups->stride;
    float *gradients = memset(state->lookup_gradients, 0, size * sizeof *gradients);
    optimizer->kernels->scatter(in, rows, state->deltas.values, state->deltas.stride,
                                lookups->stride, gradients);
    sum_inward(layer, gradients);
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
