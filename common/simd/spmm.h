/* SpMM, the product of a sparse and a dense matrix. It serves the outputs of ReLU and their
 * gradients, of which about half are 0. It adds the same terms in the same order as gemm.h, but
 * skips those that are 0. So for finite values the two give equal results. */
#ifndef SIMD_SPMM_H
#define SIMD_SPMM_H

#include "simd/gemm.h"

enum { SPMM_BLOCK = 64, SPMM_PANELS = SPMM_BLOCK / GEMM_PAD };

/* The stride of panels that lie one directly after another. It is the quickest. */
enum { SPMM_SQUARE_STRIDE = SPMM_BLOCK * GEMM_PAD };

/* c[rows][SPMM_BLOCK] = a[rows][SPMM_BLOCK] * b[SPMM_BLOCK][SPMM_BLOCK], where b is stored in
 * panels of GEMM_PAD columns. The strides are in floats. */
struct spmm {
    const float *a;
    size_t a_stride;
    const uint64_t *masks; /* [rows]: a bit for each value of a that counts */
    const float *b;
    size_t panel_stride;
    float *c;
    size_t c_stride;
    size_t rows;
    bool add; /* to what c holds */

    /* Unless it starts at 0, row r prefetches SPMM_BLOCK floats from start + r * stride. */
    struct prefetch prefetch;
};

/* They are NULL where they would be no quicker than the dense product. */
struct spmm_kernels {
    /* Sets a bit of masks[row] for each of values[rows][columns] that is not 0. There are at most
     * SPMM_BLOCK columns, and they can be read up to the next multiple of GEMM_PAD. */
    void (*mask)(const float *values, size_t stride, size_t rows, size_t columns, uint64_t *masks);

    void (*multiply)(const struct spmm *spmm);
};

extern const struct spmm_kernels ISA_TABLES(spmm_kernels);

static inline const struct spmm_kernels *spmm_kernels(void)
{
    return ISA_CHOICE(spmm_kernels);
}

#endif
