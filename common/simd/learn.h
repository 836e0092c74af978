/* What training does besides the forward pass and the matrix product. Any array may be read and
 * written up to the next multiple of MATRIX_PAD. */
#ifndef SIMD_LEARN_H
#define SIMD_LEARN_H

#include "simd/neuron.h"

enum loss { LOSS_CROSS_ENTROPY, LOSS_SQUARED, LOSS_ABSOLUTE, LOSS_HUBER };

/* The output layer's function and its loss. Cross-entropy needs softmax or a sigmoid shape, and
 * targets from 0 to 1; the others take targets in the function's range. */
struct criterion {
    enum neuron_function function;
    float steepness;
    enum loss loss;
    size_t width;
};

/* One update. `decay` multiplies the weights, and `rate` has Adam's bias correction in it. */
struct update {
    float rate, decay, momentum, memory;
};

struct learn_kernels {
    /* Returns one row's loss, and sets deltas to `share` times its gradient in the net inputs. */
    float (*judge)(const struct criterion *criterion, const float *nets, const float *targets,
                   float share, float *deltas);

    /* deltas[i] *= slopes[i] */
    void (*gate)(float *deltas, const float *slopes, size_t count);

    void (*adam)(const struct update *update, const float *gradients, float *weights, float *means,
                 float *squares, size_t count);
    void (*sgd)(const struct update *update, const float *gradients, float *weights,
                float *velocities, size_t count);
};

extern const struct learn_kernels ISA_TABLES(learn_kernels);

static inline const struct learn_kernels *learn_kernels(void)
{
    return ISA_CHOICE(learn_kernels);
}

#endif
