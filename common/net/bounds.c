#include "net/bounds.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Hidden neurons take these directions in turn. Those without one let the free inputs interact in
 * any way; where no input is free, they are not needed. */
static const signed char hidden_directions[] = {1, -1, 0, 0};

/* Sets the bounds of one layer, whose dense inputs and neurons have these directions. */
static void bound_layer(const struct bounds *bounds, const struct layer *layer,
                        const signed char *from, const signed char *to)
{
    for (size_t i = 0; i < layer->fan_in; i++) {
        for (size_t n = 0; n < layer->width && from[i]; n++) {
            size_t at =
                layer->offset + (size_t)(packed_at(&layer->weights, i, n) - layer->weights.values);
            bounds->low[at] = from[i] * to[n] < 0 ? -INFINITY : 0;
            bounds->high[at] = from[i] * to[n] > 0 ? INFINITY : 0;
        }
    }
}

struct bounds bounds_new(const struct network *network, const signed char *inputs,
                         const signed char *outputs)
{
    const struct layer *first = network->layers, *last = network_output(network);
    struct bounds bounds = {allocate_aligned(network->size, sizeof(float)),
                            allocate_aligned(network->size, sizeof(float))};
    for (size_t at = 0; at < network->size; at++) {
        bounds.low[at] = -INFINITY;
        bounds.high[at] = INFINITY;
    }

    size_t widest = 0;
    for (const struct layer *layer = first; layer < last; layer++)
        widest = MAX(widest, layer->width);
    bool has_free = layer_inputs(first) > first->fan_in || memchr(inputs, 0, first->fan_in);
    signed char *hidden = allocate(widest, sizeof *hidden);
    for (size_t n = 0; n < widest; n++)
        hidden[n] = hidden_directions[n % (has_free ? COUNT(hidden_directions) : 2)];
    for (const struct layer *layer = first; layer <= last; layer++)
        bound_layer(&bounds, layer, layer == first ? inputs : hidden,
                    layer == last ? outputs : hidden);
    free(hidden);
    return bounds;
}

void bounds_free(struct bounds *bounds)
{
    free(bounds->low);
    free(bounds->high);
}

/* A weight that is NaN stays so, and shows that training has diverged. */
static void clamp(float *restrict values, const float *restrict low, const float *restrict high,
                  size_t count)
{
    for (size_t block = 0; block < count; block += GEMM_PAD) {
        for (size_t i = 0; i < GEMM_PAD; i++) {
            float raised = MAX(low[block + i], values[block + i]);
            values[block + i] = MIN(high[block + i], raised);
        }
    }
}

void bounds_apply(const struct bounds *bounds, float *parameters, size_t at, size_t count)
{
    if (bounds->low)
        clamp(parameters + at, bounds->low + at, bounds->high + at, count);
}

void bounds_mirror(const struct bounds *bounds, struct network *network)
{
    for (size_t at = 0; at < network->size && bounds->low; at++)
        if (network->parameters[at] < bounds->low[at] || network->parameters[at] > bounds->high[at])
            network->parameters[at] *= -1;
    bounds_apply(bounds, network->parameters, 0, network->size);
}
