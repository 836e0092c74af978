/* Three ways to multiply rows by a packed matrix. */
#ifndef NET_PRODUCT_H
#define NET_PRODUCT_H

#include "net/packed.h"

/* Rows of floats. */
struct matrix_view {
    float *values;
    size_t stride;
};

static inline float *matrix_row(struct matrix_view matrix, size_t row)
{
    return matrix.values + row * matrix.stride;
}

static inline struct matrix_view matrix_from(struct matrix_view matrix, size_t row)
{
    return (struct matrix_view){matrix_row(matrix, row), matrix.stride};
}

/* A rectangle of a matrix: its rows from `top` on, and its columns from `left` on. */
struct block {
    size_t top, rows, left, columns;
};

/* out[rows][matrix->columns] = in[rows][matrix->rows] * matrix. A row's result does not depend on
 * the other rows. */
typedef void product_function(const struct packed *matrix, struct matrix_view in,
                              struct matrix_view out, size_t rows);

void product_dense(const struct packed *matrix, struct matrix_view in, struct matrix_view out,
                   size_t rows);

/* It gives the same result, and is quicker if about half of the inputs or more are 0. */
void product_sparse(const struct packed *matrix, struct matrix_view in, struct matrix_view out,
                    size_t rows);

/* It is quicker for many rows and a large matrix, but it rounds as simd/qgemm.h says. A value above
 * about 10^19 gives NaN. */
void product_quantized(const struct packed *matrix, struct matrix_view in, struct matrix_view out,
                       size_t rows);

#endif
