/* Layers over one flat array of parameters, and the forward pass. */
#ifndef NET_NETWORK_H
#define NET_NETWORK_H

#include "net/layer.h"

#define MAX_WEIGHTS ((size_t)1 << 28)

/* A zeroed one has no layers. */
struct network {
    struct layer *layers;
    size_t depth;
    size_t weights;    /* of all layers, biases included */
    float *parameters; /* [size]; the layout depends on the instruction set */
    size_t size;
};

/* Adds a layer of this shape and activation, with weights of 0.
 * Dies if the network would pass MAX_WEIGHTS. */
struct layer *network_add(struct network *network, struct layer layer);

/* A new network with the same layers and parameters. */
struct network network_copy(const struct network *network);

void network_free(struct network *network);

static inline const struct layer *network_output(const struct network *network)
{
    return &network->layers[network->depth - 1];
}

/* Copies the parameters to *copy, which is NULL at first. */
void network_save(const struct network *network, float **copy);

/* Puts such a copy back, unless it is NULL, and frees it. */
void network_restore(struct network *network, float *copy);

/* About how many weights one row uses. */
size_t network_work(const struct network *network);

bool network_is_finite(const struct network *network);

/* Rounds the weights of the hidden layers to two or three digits, and sets their units. */
void network_round(struct network *network);

/* Room for a batch's values at each level: the inputs, each hidden layer's outputs, and the logits,
 * which are the last layer's net inputs. */
struct pass {
    const struct network *network;
    const struct forward_kernels *kernels;
    struct layer_input *levels; /* [depth + 1] */
    float **slopes;             /* in training, of each hidden layer's activation at its level */
    size_t rows;
    bool *borrowed; /* [depth + 1]: whether a level belongs to another pass */
    float dropout;
    uint64_t key; /* draws the dropout */
};

struct pass pass_new(const struct network *network, size_t rows, bool training);
void pass_free(struct pass *pass);

/* From now on, this level is kept in the room of another pass. That pass must have the same inputs
 * there, or a layer of the same width before it. */
void pass_borrow(struct pass *pass, const struct pass *other, size_t level);

static inline float *pass_row(const struct pass *pass, size_t level, size_t row)
{
    return matrix_row(pass->levels[level].dense, row);
}

static inline float *pass_logits(const struct pass *pass, size_t row)
{
    return pass_row(pass, pass->network->depth, row);
}

/* Turns a block of the net inputs at a hidden level into outputs. */
void pass_activate(const struct pass *pass, size_t level, struct block block);

/* From these rows' values at a level to their logits. */
void pass_continue(const struct pass *pass, size_t level, size_t first, size_t rows);

static inline void pass_forward(const struct pass *pass, size_t first, size_t rows)
{
    pass_continue(pass, 0, first, rows);
}

#endif
