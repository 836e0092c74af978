/* The float32 matrix product. Each element is one chain of fused multiply-adds, in rising order of
 * k, so it depends neither on the instruction set nor on how the work is divided. */
#ifndef SIMD_GEMM_H
#define SIMD_GEMM_H

#include "simd/isa.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    GEMM_PAD = 16,       /* rows of floats are padded to a multiple of this */
    GEMM_MAX_PANEL = 64, /* on any instruction set */
    GEMM_PREFETCHES = 4,
    GEMM_TILE_ROWS = 6, /* a multiple of this is quickest */
};

/* c[rows][width] = a[rows][depth] * b[depth][width]. The strides are in floats. */
struct gemm {
    const float *a;
    size_t a_row_stride, a_depth_stride;
    const float *b;
    size_t b_stride;
    float *c;
    size_t c_stride;
    size_t rows, depth;
    size_t width; /* a multiple of GEMM_PAD, and at most the panel */
    bool add;     /* to what c holds */

    /* Memory that the caller needs next. Tile t prefetches prefetch[t].start + k * stride at each
     * k. Without any, the tiles prefetch what follows in b. */
    struct prefetch {
        uintptr_t start; /* no pointer, as it may lie beyond an array */
        size_t stride;   /* in bytes */
    } prefetch[GEMM_PREFETCHES];
};

struct gemm_kernels {
    size_t panel; /* the columns that a tile of registers spans */
    void (*multiply)(const struct gemm *gemm);

    /* to[c][r] = from[r][c] */
    void (*transpose)(const float *from, size_t from_stride, float *to, size_t to_stride,
                      size_t rows, size_t columns);

    /* Of values[rows][width], where the width is a multiple of GEMM_PAD:
     * sums[r][c % GEMM_PAD] += values[r][c]^2, and values[r][c] *= factors[r]. */
    void (*add_squares)(const float *values, size_t rows, size_t width, float *sums);
    void (*scale_rows)(float *values, size_t rows, size_t width, const float *factors);
};

extern const struct gemm_kernels ISA_TABLES(gemm_kernels);

static inline const struct gemm_kernels *gemm_kernels(void)
{
    return ISA_CHOICE(gemm_kernels);
}

#endif
