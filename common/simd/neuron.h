/* What a forward pass does besides the matrix product. Any array may be read and written up to the
 * next multiple of MATRIX_PAD. */
#ifndef SIMD_NEURON_H
#define SIMD_NEURON_H

#include "simd/matrix.h"

#include <stdint.h>

#define NEURON_LEAK 0.01

enum neuron_function {
    NEURON_LINEAR,
    NEURON_STEP,
    NEURON_BIPOLAR_STEP,
    NEURON_SIGN,
    NEURON_SIGMOID,
    NEURON_BIPOLAR_SIGMOID,
    NEURON_TANH,
    NEURON_RELU,
    NEURON_LEAKY_RELU,
    NEURON_ELU,
    NEURON_SILU,
    NEURON_SOFTPLUS,
    NEURON_GELU,
    NEURON_SOFTMAX, /* these two are of a whole row, and not for `fire` */
    NEURON_LOG_SOFTMAX,
};

/* values[rows][width] become f(steepness * value). Unless `slopes` is NULL, they get the
 * derivatives, and a share `dropout` of both is zeroed, by a hash of `key` plus the place. */
struct firing {
    enum neuron_function function;
    float steepness, dropout;
    uint32_t key;
    float *values, *slopes;
    size_t rows, width, step;
};

/* For each of `count` numbers: u = (x - centre) * factor, or `fill` if x is NaN; then, unless
 * `softness` is 0, u / sqrt(1 + softness * u^2). */
struct scaling {
    double *centre, *factor;
    float *fill, *softness;
    size_t count;
    bool squashes;
};

struct neuron_kernels {
    void (*fire)(const struct firing *firing);

    /* `raw` holds doubles, or floats if `narrow`. */
    void (*scale)(const struct scaling *scaling, const void *raw, bool narrow, float *out);

    /* out[i] = (x - starts[i]) * slopes[i], held to [0, 1]. */
    void (*ramps)(float x, const float *starts, const float *slopes, size_t count, float *out);
};

extern const struct neuron_kernels ISA_TABLES(neuron_kernels);

static inline const struct neuron_kernels *neuron_kernels(void)
{
    return ISA_CHOICE(neuron_kernels);
}

#endif
