/* A fully connected layer of neurons. A first layer may also have inputs that are mostly 0. For
 * those it keeps embeddings: tables with a row of weights for each input. */
#ifndef NET_LAYER_H
#define NET_LAYER_H

#include "net/activation.h"
#include "net/product.h"

/* Lookups are few, and each is in many rows: the knots of a number, a handful of categories. Sparse
 * inputs are very many, and each is rare: words, ids, LIBSVM indices. */
enum { LOOKUPS, SPARSE, EMBEDDINGS };

/* Where `more` entries may be written; the caller adds to `count` what it did write. */
struct sparse_entry *sparse_row_room(struct sparse_row *row, size_t more);

/* A batch of a layer's inputs. */
struct layer_input {
    struct matrix_view dense;              /* [rows][fan_in + 1]; the last is 1, for the bias */
    struct sparse_row *sparse[EMBEDDINGS]; /* [rows], for each embedding that has inputs */
    product_function *multiply;            /* the quickest product for these inputs */
};

struct embedding {
    size_t inputs;
    size_t per_row; /* about how many of them are not 0 */
    size_t width;   /* they feed the first so many neurons */

    /* From layer_arrange. */
    size_t stride, offset; /* among the layer's parameters */
};

/* Lookups that are the knots of one number, in rising order. Training learns the difference between
 * each knot and its neighbour toward the pivot, and keeps the pivot at 0. */
struct knot_run {
    size_t first, count, pivot;
};

struct layer {
    size_t fan_in, width;
    struct embedding embeddings[EMBEDDINGS];
    const struct knot_run *runs;
    size_t run_count;
    const struct activation *activation;
    float steepness;
    float unit; /* unless 0, all weights are whole multiples of this power of 2 */

    /* From layer_arrange, and from the network. */
    const struct forward_kernels *kernels;
    size_t size, offset;   /* of its parameters among the network's */
    struct packed weights; /* [fan_in + 1][width]; the last row is the bias, or -threshold */
};

/* Lays the parameters out: the dense weights, and then the embeddings. */
void layer_arrange(struct layer *layer);

/* The net inputs of these rows: out[first..][width] = in[first..][inputs + 1] * weights. */
void layer_forward(const struct layer *layer, const struct layer_input *in, size_t first,
                   size_t rows, struct matrix_view out);

/* Makes the net inputs of `count` neurons, from `first` on, factor * what they were + shift. */
void layer_correct(const struct layer *layer, size_t first, size_t count, float factor,
                   float shift);

/* These copy between the layer's stretch of an array that is laid out as the network's parameters
 * are, and layer_weights() plain values: for each neuron its weights and its bias, and then the
 * rows of the embeddings. */
void layer_read(const struct layer *layer, float *parameters, const float *plain);
void layer_write(const struct layer *layer, const float *parameters, float *plain);

static inline float *layer_embedding_row(const struct layer *layer, int which, size_t input)
{
    const struct embedding *embedding = &layer->embeddings[which];
    return layer->weights.values + embedding->offset + input * embedding->stride;
}

/* Many outputs of a layer that rectifies are 0, and so are their gradients. */
static inline bool layer_rectifies(const struct layer *layer)
{
    return layer->activation->function == ACT_RELU;
}

static inline size_t layer_inputs(const struct layer *layer)
{
    return layer->fan_in + layer->embeddings[LOOKUPS].inputs + layer->embeddings[SPARSE].inputs;
}

/* The plain values that belong to the dense inputs and the biases. */
static inline size_t layer_dense_weights(const struct layer *layer)
{
    return (layer->fan_in + 1) * layer->width;
}

static inline size_t embedding_weights(const struct embedding *embedding)
{
    return embedding->inputs * embedding->width;
}

static inline size_t layer_weights(const struct layer *layer)
{
    return layer_dense_weights(layer) + embedding_weights(&layer->embeddings[LOOKUPS]) +
           embedding_weights(&layer->embeddings[SPARSE]);
}

#endif
