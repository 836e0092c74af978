/* Backpropagation. The threads share the forward and backward passes by rows, and then the update
 * by blocks of weights, so no sum depends on how many they are. They meet twice in a step. They
 * meet once more if they own the neurons of a wide first layer, and once more if only a sample of
 * the rows goes backward. */
#ifndef NET_BACKPROP_H
#define NET_BACKPROP_H

#include "net/owners.h"
#include "net/pace.h"

/* The rows of a step, numbered from 0. Any thread may call these. */
struct batch {
    size_t rows;
    /* For the two functions. */
    const void *context;
    const size_t *places;
    float scale;

    /* Fills in the first layer's inputs for these rows. */
    void (*inputs)(const struct batch *batch, const struct layer_input *inputs, size_t first,
                   size_t rows);

    /* Sets these rows' losses, and deltas = scale * d loss / d logits. The arrays start
     * at the first of them. */
    void (*loss_grad)(const struct batch *batch, size_t first, size_t rows,
                      struct matrix_view logits, struct matrix_view deltas, float *losses);
};

struct backprop {
    struct pass pass;        /* the caller sets its dropout and key */
    struct sampler *sampler; /* NULL if all rows go backward */
    struct pass sample;      /* under a sampler, a copy of its rows */
    struct optimizer optimizer;
    struct layer_state *layers;
    struct owner *owners; /* one for each thread, or NULL */
    struct pace pace;
    size_t tasks, threads, useful_threads;
    bool sparse_waits;         /* the caller may keep the weights of sparse inputs as they are */
    float *losses;             /* of each row */
    const struct batch *batch; /* of the present step */
};

/* For batches of up to `rows` rows. A step uses more threads only if that is faster. */
struct backprop backprop_new(struct network *network, size_t rows, enum optimizer_id optimizer);
void backprop_free(struct backprop *backprop);

/* Takes a step, and returns the sum of the rows' losses before it. */
double backprop_step(struct backprop *backprop, const struct batch *batch, struct update update);

#endif
