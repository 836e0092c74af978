/* What a forward pass does besides the matrix product. Any array may be read and written up to the
 * next multiple of GEMM_PAD. */
#ifndef SIMD_FORWARD_H
#define SIMD_FORWARD_H

#include "simd/gemm.h"
#include "simd/storage.h"

#include <stdint.h>

#define DEFAULT_LEAK 0.01

enum activation_id {
    ACT_LINEAR,
    ACT_STEP,
    ACT_BIPOLAR_STEP,
    ACT_SIGN,
    ACT_SIGMOID,
    ACT_BIPOLAR_SIGMOID,
    ACT_TANH,
    ACT_RELU,
    ACT_LEAKY_RELU,
    ACT_ELU,
    ACT_SILU,
    ACT_SOFTPLUS,
    ACT_GELU,
    ACT_SOFTMAX, /* these two are of a whole row, and not for `activate` */
    ACT_LOG_SOFTMAX,
};

/* values[rows][width] = f(steepness * values). Unless `slopes` is NULL, they get the
 * derivatives, and a share `dropout` of both is zeroed, by a hash of `key` plus the offset. */
struct activate_args {
    enum activation_id function;
    float steepness, dropout;
    uint32_t key;
    float *values, *slopes;
    size_t rows, width, stride;
};

/* For each number: u = (x - centre) * factor, or `fill` if x is NaN; then, unless
 * `softness` is 0, u / sqrt(1 + softness * u^2). */
struct scaling {
    double *centre, *factor;
    float *fill, *softness;
    bool squashes;
};

/* Ramp i is (x - edges[i]) * slopes[i], held to [0, 1]; less 1 if edges[i] is below the pivot; and
 * times the height. The edges rise. */
struct ramps {
    float *edges, *slopes;
    size_t count;
    float pivot, height;
};

enum { ENCODED_ROWS = 3 * GEMM_PAD }; /* at a time */

/* A number, x[at], whose edges are the lookups from `first` on. */
struct knotted {
    struct ramps ramps;
    uint32_t at, first;
};

/* An input that is not 0, among many that are. */
struct sparse_entry {
    uint32_t index;
    float value;
};

/* The inputs of one row that are not 0. A zeroed one is empty. */
struct sparse_row {
    struct sparse_entry *entries;
    size_t count, capacity;
};

/* Changes rows that lie `step` floats apart. Their width is a multiple of GEMM_PAD. */
typedef void row_scan(float *values, ptrdiff_t step, size_t rows, size_t width);

struct forward_kernels {
    void (*activate)(const struct activate_args *args);

    /* Of the numbers from `first` on, which are raw[count]. */
    void (*scale)(const struct scaling *scaling, size_t first, size_t count, const void *raw,
                  enum storage storage, float *out);

    /* Whether each of values[count], which need no padding, is from low[i] to high[i]. */
    bool (*all_within)(const double *values, const double *low, const double *high, size_t count);

    /* y[count] += a x[count] */
    void (*axpy)(float a, const float *x, float *y, size_t count);

    /* running_sums adds all earlier rows to each row, and differences undoes that. */
    row_scan *running_sums, *differences;

    /* out[row][width] += the sum of value * table[index][width], in the order of the entries of
     * in[row]. The width is a multiple of GEMM_PAD. */
    void (*gather)(const struct sparse_row *in, size_t rows, const float *table, size_t width,
                   float *out, size_t out_stride);

    void (*ramps)(const struct ramps *ramps, float x, float *out);

    /* out[row][count][2] = the two edges around each number of x[rows][stride]. They share the
     * height by their nearness. There are at most ENCODED_ROWS rows. */
    void (*knots)(const struct knotted *numbers, size_t count, const float *x, size_t stride,
                  size_t rows, struct sparse_entry *const *out);
};

extern const struct forward_kernels ISA_TABLES(forward_kernels);

static inline const struct forward_kernels *forward_kernels(void)
{
    return ISA_CHOICE(forward_kernels);
}

#endif
