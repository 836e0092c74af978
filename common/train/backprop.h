/* One step of backpropagation. The forward and backward passes are divided among the threads by
 * rows, and then the gradients by blocks of weights, each of which is updated at once. */
#ifndef TRAIN_BACKPROP_H
#define TRAIN_BACKPROP_H

#include "train/lesson.h"

struct backprop {
    const struct lesson *lesson;
    const struct backward_kernels *kernels;
    struct network *network;
    int optimizer;
    struct pass pass;
    struct layer_work {
        float *deltas;          /* the loss's gradient in the net inputs, laid out as they are */
        struct packed reversed; /* the weights less the bias, transposed; not for the first layer */
        float *means, *squares; /* the optimizer's, laid out as the weights are */
    } *layers;
    struct block *blocks;
    size_t block_count, threads;
    float *losses;   /* of each row */
    float **scratch; /* for each thread's rows */

    /* The present step. */
    const size_t *rows;
    size_t count;
    struct update update;
};

/* `network` is that of the lesson's model. */
struct backprop *backprop_new(const struct lesson *lesson, struct network *network, size_t batch,
                              int optimizer);
void backprop_free(struct backprop *backprop);

/* Learns from these rows, and returns the weighted sum of their losses before it did. The dropout
 * and its key are those in backprop->pass. */
double backprop_step(struct backprop *backprop, const size_t *rows, size_t count,
                     struct update update);

#endif
