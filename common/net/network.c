#include "net/network.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

struct layer *network_add(struct network *network, struct layer layer)
{
    if (layer_weights(&layer) > MAX_WEIGHTS - network->weights)
        die("the network would pass the limit of 2^28 weights");
    layer_arrange(&layer);
    layer.offset = network->size;
    network->weights += layer_weights(&layer);
    network->size += layer.size;
    network->layers = grow(network->layers, network->depth, sizeof layer);
    network->layers[network->depth++] = layer;

    float *parameters = allocate_aligned(network->size, sizeof *parameters);
    if (network->parameters)
        memcpy(parameters, network->parameters, layer.offset * sizeof *parameters);
    free(network->parameters);
    network->parameters = parameters;
    for (size_t i = 0; i < network->depth; i++)
        network->layers[i].weights.values = parameters + network->layers[i].offset;
    return &network->layers[network->depth - 1];
}

struct network network_copy(const struct network *network)
{
    struct network copy = {0};
    for (size_t i = 0; i < network->depth; i++)
        network_add(&copy, network->layers[i]);
    if (copy.size)
        memcpy(copy.parameters, network->parameters, copy.size * sizeof(float));
    return copy;
}

void network_free(struct network *network)
{
    free(network->parameters);
    free(network->layers);
    *network = (struct network){0};
}

void network_save(const struct network *network, float **copy)
{
    *copy = resize(*copy, network->size, sizeof **copy);
    memcpy(*copy, network->parameters, network->size * sizeof **copy);
}

void network_restore(struct network *network, float *copy)
{
    if (copy)
        memcpy(network->parameters, copy, network->size * sizeof *copy);
    free(copy);
}

size_t network_work(const struct network *network)
{
    size_t work = network->weights;
    for (int which = 0; which < EMBEDDINGS; which++) {
        const struct embedding *embedding = &network->layers->embeddings[which];
        work -= (embedding->inputs - MIN(embedding->inputs, embedding->per_row)) * embedding->width;
    }
    return work;
}

bool network_is_finite(const struct network *network)
{
    bool finite = true;
    for (size_t i = 0; i < network->size; i++)
        finite &= isfinite(network->parameters[i]) != 0;
    return finite;
}

/* The size of the weights that matter is their root mean square, weighted by their squares. */
static void round_layer(struct layer *layer)
{
    enum { BITS = 7 }; /* below that size */
    float *weights = layer->weights.values;
    double squares = 1e-30, fourths = 1e-50;
    float *plain = allocate(layer_weights(layer), sizeof *plain);
    layer_write(layer, weights, plain);
    for (size_t i = 0; i < layer_weights(layer); i++) {
        double square = (double)plain[i] * plain[i];
        squares += square;
        fourths += square * square;
    }
    layer->unit = ldexpf(1, ilogb(sqrt(2 * fourths / squares)) - BITS);
    for (size_t i = 0; i < layer->size; i++)
        weights[i] = rintf(weights[i] / layer->unit) * layer->unit;
    free(plain);
}

void network_round(struct network *network)
{
    for (size_t i = 0; i + 1 < network->depth; i++)
        round_layer(&network->layers[i]);
}

struct pass pass_new(const struct network *network, size_t rows, bool training)
{
    struct pass pass = {
        .network = network,
        .rows = rows,
        .kernels = forward_kernels(),
        .levels = allocate(network->depth + 1, sizeof *pass.levels),
        .slopes = allocate(network->depth + 1, sizeof *pass.slopes),
        .borrowed = allocate(network->depth + 1, sizeof *pass.borrowed),
    };
    for (size_t i = 0; i <= network->depth; i++) {
        /* There is room for a vector that starts at the last value. An odd number of cache lines
         * spreads the rows over the whole cache. */
        size_t width = i ? network->layers[i - 1].width : network->layers[0].fan_in;
        size_t stride = round_up(width + GEMM_PAD, GEMM_PAD) | GEMM_PAD;
        pass.levels[i].dense =
            (struct matrix_view){allocate_aligned(rows, stride * sizeof(float)), stride};
        bool rectified = i > 0 && layer_rectifies(&network->layers[i - 1]);
        pass.levels[i].multiply = rectified ? product_sparse : product_dense;
        if (training && i > 0 && i < network->depth)
            pass.slopes[i] = allocate_aligned(rows, stride * sizeof(float));
    }
    for (int which = 0; which < EMBEDDINGS; which++)
        if (network->layers->embeddings[which].inputs)
            pass.levels->sparse[which] = allocate(rows, sizeof(struct sparse_row));
    return pass;
}

static void free_level(const struct pass *pass, size_t level)
{
    for (int which = 0; which < EMBEDDINGS; which++) {
        struct sparse_row *sparse = pass->levels[level].sparse[which];
        for (size_t row = 0; row < pass->rows && sparse; row++)
            free(sparse[row].entries);
        free(sparse);
    }
    free(pass->levels[level].dense.values);
}

void pass_free(struct pass *pass)
{
    for (size_t level = 0; level <= pass->network->depth; level++) {
        if (!pass->borrowed[level])
            free_level(pass, level);
        free(pass->slopes[level]);
    }
    free(pass->levels);
    free(pass->slopes);
    free(pass->borrowed);
}

void pass_borrow(struct pass *pass, const struct pass *other, size_t level)
{
    product_function *multiply = pass->levels[level].multiply;
    free_level(pass, level);
    pass->levels[level] = other->levels[level];
    pass->levels[level].multiply = multiply;
    pass->borrowed[level] = true;
}

void pass_activate(const struct pass *pass, size_t level, struct block block)
{
    const struct layer *layer = &pass->network->layers[level - 1];
    struct matrix_view out = pass->levels[level].dense;
    size_t start = block.top * out.stride + block.left;
    pass->kernels->activate(&(struct activate_args){
        .function = layer->activation->function,
        .steepness = layer->steepness,
        .dropout = pass->dropout,
        .key = (uint32_t)(random_mix(pass->key + level - 1) + start),
        .values = out.values + start,
        .slopes = pass->slopes[level] ? pass->slopes[level] + start : NULL,
        .rows = block.rows,
        .width = block.columns,
        .stride = out.stride,
    });
}

void pass_continue(const struct pass *pass, size_t level, size_t first, size_t rows)
{
    for (; level < pass->network->depth; level++) {
        const struct layer *layer = &pass->network->layers[level];
        layer_forward(layer, &pass->levels[level], first, rows, pass->levels[level + 1].dense);
        if (level + 1 < pass->network->depth)
            pass_activate(pass, level + 1, (struct block){first, rows, 0, layer->width});
    }
}
