/* A matrix that is stored in panels of columns, each panel row after row, as the kernels read it.
 */
#ifndef NET_PACKED_H
#define NET_PACKED_H

#include "simd/matrix.h"

struct packed {
    const struct matrix_kernels *kernels;
    size_t rows, columns; /* the columns are padded to a multiple of MATRIX_PAD */
    float *values;
};

struct packed packed_new(size_t rows, size_t columns);

/* The columns of the panel that holds this one, which are also the step between its rows. */
static inline size_t packed_span(const struct packed *matrix, size_t column)
{
    size_t panel = matrix->kernels->panel, rest = matrix->columns - (column & ~(panel - 1));
    return rest < panel ? rest : panel;
}

static inline float *packed_at(const struct packed *matrix, size_t row, size_t column)
{
    size_t first = column & ~(matrix->kernels->panel - 1);
    return matrix->values + first * matrix->rows + row * packed_span(matrix, column) + column -
           first;
}

static inline size_t packed_size(const struct packed *matrix)
{
    return matrix->rows * matrix->columns;
}

/* out[rows][matrix->columns] = in[rows][matrix->rows] * matrix */
void packed_multiply(const struct packed *matrix, const float *in, size_t in_step, float *out,
                     size_t out_step, size_t rows);

#endif
