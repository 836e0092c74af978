/* A layer of neurons. Its kind says how its parameters are laid out, used and updated. */
#ifndef NET_LAYER_H
#define NET_LAYER_H

#include "net/activation.h"
#include "net/optimizer.h"
#include "net/packed.h"

/* Rows of floats. */
struct matrix_view {
    float *values;
    size_t stride;
};

static inline float *matrix_row(struct matrix_view matrix, size_t row)
{
    return matrix.values + row * matrix.stride;
}

static inline struct matrix_view matrix_from(struct matrix_view matrix, size_t row)
{
    return (struct matrix_view){matrix_row(matrix, row), matrix.stride};
}

/* The inputs of one row that are not 0, among very many. A zeroed one is empty. */
struct sparse_row {
    struct sparse_entry {
        uint32_t index;
        float value;
    } *entries;
    size_t count, capacity;
};

/* Where `more` entries may be written; the caller adds to `count` what it did write. */
struct sparse_entry *sparse_row_room(struct sparse_row *row, size_t more);

/* A batch of a layer's inputs. */
struct layer_input {
    struct matrix_view dense;  /* [rows][fan_in + 1]; the last is 1, for the bias */
    struct sparse_row *sparse; /* [rows], for a layer that has sparse inputs */
};

struct layer {
    const struct layer_kind *kind;
    size_t fan_in, width;
    size_t sparse_fan_in; /* further inputs, of a first layer */
    const struct activation *activation;
    float steepness;

    const struct forward_kernels *kernels;
    size_t offset;         /* of its parameters among the network's */
    struct packed weights; /* [fan_in + 1][width]; the last row is the bias, or -threshold */
};

/* What training keeps for a layer. */
struct layer_state {
    struct layer_input input;
    struct matrix_view deltas; /* [rows][width]: d loss / d net inputs */
    struct packed transposed;  /* [width][fan_in]; not for the first layer */
    size_t block_rows;         /* of the weights, in one task of an update */
    size_t tasks;
    struct sparse_state *sparse;
};

struct layer_kind {
    /* The floats that its parameters take, padding included. */
    size_t (*size)(const struct layer *layer);

    /* The net inputs of these rows: out[first..][width] = in[first..][fan_in + 1] * weights. */
    void (*forward)(const struct layer *layer, const struct layer_input *in, size_t first,
                    size_t rows, struct matrix_view out);

    /* Readies a state for tasks that each update about `task_size` parameters. */
    void (*prepare)(const struct layer *layer, struct layer_state *state, size_t task_size);

    void (*release)(struct layer_state *state);

    /* out[first..][fan_in] = deltas[first..][width] * weights' */
    void (*backward)(const struct layer_state *state, size_t first, size_t rows,
                     struct matrix_view out);

    /* One task's share of the gradient, in' * deltas over `rows` rows, goes to the optimizer. */
    void (*update)(const struct layer *layer, struct layer_state *state, size_t task, size_t rows,
                   const struct optimizer *optimizer);

    /* Between the layer's stretch of an array that is laid out as the network's parameters are,
     * and layer_weights() plain values: for each neuron its weights and its bias, and then for each
     * sparse input its weights. */
    void (*read)(const struct layer *layer, float *parameters, const float *plain);
    void (*write)(const struct layer *layer, const float *parameters, float *plain);
};

extern const struct layer_kind dense_layer, sparse_layer;

/* The weights [width] of a sparse input. */
float *sparse_layer_row(const struct layer *layer, size_t index);

static inline size_t layer_inputs(const struct layer *layer)
{
    return layer->fan_in + layer->sparse_fan_in;
}

/* The plain values that belong to the dense inputs and the biases. */
static inline size_t layer_dense_weights(const struct layer *layer)
{
    return (layer->fan_in + 1) * layer->width;
}

static inline size_t layer_weights(const struct layer *layer)
{
    return (layer_inputs(layer) + 1) * layer->width;
}

#endif
