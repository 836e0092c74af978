/* What training does besides the forward pass and the matrix product. Any array may be read and
 * written up to the next multiple of GEMM_PAD. */
#ifndef SIMD_BACKWARD_H
#define SIMD_BACKWARD_H

#include "simd/forward.h"
#include "simd/gemm.h"

/* Under the Poisson and gamma losses, a logit is the logarithm of the predicted mean. The squared
 * log loss is the squared one, of targets that the caller has made logarithms. */
enum loss {
    LOSS_CROSS_ENTROPY,
    LOSS_SQUARED,
    LOSS_ABSOLUTE,
    LOSS_HUBER,
    LOSS_POISSON,
    LOSS_SQUARED_LOG,
    LOSS_GAMMA
};

/* A user can ask for the first so many. */
enum { USER_LOSSES = LOSS_GAMMA, LOSS_COUNT = LOSS_GAMMA + 1 };

/* The output layer's function and its loss. Cross-entropy needs softmax or a sigmoid shape, and
 * targets from 0 to 1; the others take targets in the function's range. */
struct criterion {
    enum activation_id function;
    float steepness;
    enum loss loss;
    bool exponential; /* the output is exp(logit), whatever the function */
    size_t width;
};

/* The loss is taken of so many rows at once, with a row in each lane of a vector. */
enum { LOSS_ROWS = GEMM_PAD };

/* One update. `decay` multiplies the weights, and `rate` has Adam's bias correction in it. */
struct update {
    float rate, decay;
    float beta1, beta2; /* beta1 is also SGD's momentum */
};

struct backward_kernels {
    /* Sets losses[LOSS_ROWS], and replaces the logits[width][LOSS_ROWS] by d loss / d logits. The
     * targets are laid out as the logits are. */
    void (*loss_grad)(const struct criterion *criterion, float *logits, const float *targets,
                      float *losses);

    /* table[index][width] += value * deltas[row][width], for each entry of in[row]. The width is a
     * multiple of GEMM_PAD. */
    void (*scatter)(const struct sparse_row *in, size_t rows, const float *deltas, size_t stride,
                    size_t width, float *table);

    /* deltas[rows][width] *= slopes[rows][width]. Both have the same stride. */
    void (*activate_backward)(float *deltas, const float *slopes, size_t rows, size_t width,
                              size_t stride);

    /* m = beta1 m + (1 - beta1) g; v = beta2 v + (1 - beta2) g^2; w = decay w - rate m / sqrt v */
    void (*adam)(const struct update *update, const float *gradients, float *weights, float *means,
                 float *squares, size_t count);

    /* means = means + share (weights - means) */
    void (*average)(float *means, const float *weights, float share, size_t count);

    /* v = beta1 v + g; w = decay w - rate v */
    void (*sgd)(const struct update *update, const float *gradients, float *weights,
                float *velocities, size_t count);
};

extern const struct backward_kernels ISA_TABLES(backward_kernels);

static inline const struct backward_kernels *backward_kernels(void)
{
    return ISA_CHOICE(backward_kernels);
}

#endif
