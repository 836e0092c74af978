/* Layers of neurons, and the forward pass. */
#ifndef NET_NETWORK_H
#define NET_NETWORK_H

#include "net/activation.h"
#include "net/packed.h"

#define MAX_WEIGHTS ((size_t)1 << 28)

struct layer {
    size_t inputs, width;
    const struct activation *activation;
    float steepness;
    struct packed weights; /* a column for each neuron; the last row is the bias, or -threshold */
};

struct network {
    struct layer *layers;
    size_t depth, weights;
};

/* Adds a layer whose weights are 0. Dies if the network would pass MAX_WEIGHTS. */
struct layer *network_add(struct network *network, size_t inputs, size_t width,
                          const struct activation *activation, float steepness);

void network_free(struct network *network);

static inline const struct layer *network_output(const struct network *network)
{
    return &network->layers[network->depth - 1];
}

/* Rows of values at one level of a network. After each row's values stands a 1, for the bias. */
struct level {
    size_t step;
    float *values;
    float *slopes; /* of a hidden layer in training */
};

/* The inputs, each hidden layer's outputs, and the last layer's net inputs. */
struct pass {
    const struct network *network;
    const struct forward_kernels *kernels;
    struct level *levels; /* [depth + 1] */
    float dropout;
    uint64_t key; /* draws the dropout */
};

struct pass pass_new(const struct network *network, size_t rows, bool training);
void pass_free(struct pass *pass);

static inline float *pass_row(const struct pass *pass, size_t level, size_t row)
{
    return pass->levels[level].values + row * pass->levels[level].step;
}

/* From these rows' inputs to their net inputs in the last layer. */
void pass_forward(const struct pass *pass, size_t first, size_t rows);

#endif
