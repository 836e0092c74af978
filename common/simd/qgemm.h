/* The matrix product of values that are quantized to 16-bit integers. One instruction multiplies
 * twice as many of those as of floats. Integers add up exactly, in any order, so the result depends
 * neither on the instruction set nor on how the work is divided.
 *
 * Each row of a and each column of b is scaled to a Euclidean norm just below 2^15. By the
 * Cauchy-Schwarz inequality, no sum can then overflow. The typical error of an element of the
 * result is about 10^-5 times the product of the two norms. */
#ifndef SIMD_QGEMM_H
#define SIMD_QGEMM_H

#include "simd/gemm.h"

/* The depth of a product is a multiple of the step. */
enum { QGEMM_DEPTH_STEP = 2 * GEMM_PAD, QGEMM_MAX_DEPTH = 384 };

/* Pair k holds the values k and k + depth / 2, as multiples of the unit. */
struct quantized_row {
    _Alignas(64) uint32_t pairs[QGEMM_MAX_DEPTH / 2];
    float unit;
};

/* c[rows][width] += a[rows][depth] * b[depth][width]. The stride is in floats. */
struct qgemm {
    const struct quantized_row *a;
    const float *b;
    float *c;
    size_t c_stride;
    size_t rows, depth;
    size_t width; /* a multiple of GEMM_PAD, and at most the panel */
};

struct qgemm_kernels {
    /* out[rows] = values[rows][depth] */
    void (*quantize)(const float *values, size_t stride, size_t rows, size_t depth,
                     struct quantized_row *out);

    void (*multiply)(const struct qgemm *qgemm);
};

extern const struct qgemm_kernels ISA_TABLES(qgemm_kernels);

static inline const struct qgemm_kernels *qgemm_kernels(void)
{
    return ISA_CHOICE(qgemm_kernels);
}

#endif
