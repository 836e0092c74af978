#include "net/network.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"

#include <stdlib.h>

struct layer *network_add(struct network *network, size_t inputs, size_t width,
                          const struct activation *activation, float steepness)
{
    if (width > (MAX_WEIGHTS - network->weights) / (inputs + 1))
        die("the network would pass the limit of 2^28 weights");
    network->weights += (inputs + 1) * width;
    network->layers = grow(network->layers, network->depth, sizeof *network->layers);
    network->layers[network->depth] =
        (struct layer){inputs, width, activation, steepness, packed_new(inputs + 1, width)};
    return &network->layers[network->depth++];
}

void network_free(struct network *network)
{
    for (size_t i = 0; i < network->depth; i++)
        free(network->layers[i].weights.values);
    free(network->layers);
    *network = (struct network){0};
}

struct pass pass_new(const struct network *network, size_t rows, bool training)
{
    struct pass pass = {network, forward_kernels(),
                        allocate(network->depth + 1, sizeof *pass.levels)};
    for (size_t i = 0; i <= network->depth; i++) {
        /* There is room for a vector that starts at the last value. An odd number of cache lines
         * spreads the rows over the whole cache. */
        size_t width = i ? network->layers[i - 1].width : network->layers[0].inputs;
        struct level *level = &pass.levels[i];
        level->step = round_up(width + MATRIX_PAD, MATRIX_PAD) | MATRIX_PAD;
        level->values = allocate_aligned(rows, level->step * sizeof(float));
        if (training && i > 0 && i < network->depth)
            level->slopes = allocate_aligned(rows, level->step * sizeof(float));
    }
    return pass;
}

void pass_free(struct pass *pass)
{
    for (size_t i = 0; i <= pass->network->depth; i++) {
        free(pass->levels[i].values);
        free(pass->levels[i].slopes);
    }
    free(pass->levels);
}

void pass_forward(const struct pass *pass, size_t first, size_t rows)
{
    for (size_t i = 0; i < pass->network->depth; i++) {
        const struct layer *layer = &pass->network->layers[i];
        const struct level *out = &pass->levels[i + 1];
        size_t start = first * out->step;
        for (size_t row = first; row < first + rows; row++)
            pass_row(pass, i, row)[layer->inputs] = 1;
        packed_multiply(&layer->weights, pass_row(pass, i, first), pass->levels[i].step,
                        out->values + start, out->step, rows);
        if (layer != network_output(pass->network))
            pass->kernels->fire(&(struct firing){
                layer->activation->function, layer->steepness, pass->dropout,
                (uint32_t)(random_mix(pass->key + i) + start), out->values + start,
                out->slopes ? out->slopes + start : NULL, rows, layer->width, out->step});
    }
}
