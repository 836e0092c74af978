/* The float32 matrix product. Each element is one chain of fused multiply-adds, in rising order of
 * k, so it depends neither on the instruction set nor on how the work is divided. */
#ifndef SIMD_MATRIX_H
#define SIMD_MATRIX_H

#include "simd/isa.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MATRIX_PAD = 16,       /* rows of floats are padded to a multiple of this */
    MATRIX_MAX_PANEL = 64, /* on any instruction set */
    MATRIX_SOON = 4,
    MATRIX_TILE_ROWS = 6, /* a multiple of this is quickest */
};

/* c[rows][width] = a[rows][depth] * b[depth][width]. The steps are in floats. */
struct product {
    const float *a;
    size_t a_row_step, a_depth_step;
    const float *b;
    size_t b_step;
    float *c;
    size_t c_step;
    size_t rows, depth;
    size_t width; /* a multiple of MATRIX_PAD, and at most the panel */
    bool add;     /* to what c holds */

    /* A hint: memory that the caller will soon need. Each of the first tiles may send for one of
     * these, a step further with each k. Without any, they send for what follows in b. */
    struct soon {
        uintptr_t start; /* no pointer, as it may lie beyond an array */
        size_t step;     /* in bytes */
    } soon[MATRIX_SOON];
};

struct matrix_kernels {
    size_t panel; /* the columns that a tile of registers spans */
    void (*multiply)(const struct product *product);

    /* to[c][r] = from[r][c] */
    void (*transpose)(const float *from, size_t from_step, float *to, size_t to_step, size_t rows,
                      size_t columns);
};

extern const struct matrix_kernels ISA_TABLES(matrix_kernels);

static inline const struct matrix_kernels *matrix_kernels(void)
{
    return ISA_CHOICE(matrix_kernels);
}

#endif
