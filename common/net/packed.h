/* A matrix that is stored in panels of columns, each panel row after row, as the kernels
 * read it. */
#ifndef NET_PACKED_H
#define NET_PACKED_H

#include "simd/spmm.h"

struct packed {
    const struct gemm_kernels *kernels;
    const struct spmm_kernels *sparse_kernels;
    size_t rows, columns; /* the columns are padded to a multiple of GEMM_PAD */
    float *values;
    size_t panel; /* its columns: a power of 2 */
};

enum { PACKED_ONE_PANEL = 1 << 30 }; /* is simply one row after another */

/* A matrix of this shape, to which the caller gives packed_size() values. */
struct packed packed_shape(size_t rows, size_t columns);

/* The same with new values of its own, all 0. */
struct packed packed_new(size_t rows, size_t columns);

/* The columns of the panel that holds this one, which are also the stride between its rows. */
static inline size_t packed_stride(const struct packed *matrix, size_t column)
{
    size_t panel = matrix->panel, rest = matrix->columns - (column & ~(panel - 1));
    return rest < panel ? rest : panel;
}

static inline float *packed_at(const struct packed *matrix, size_t row, size_t column)
{
    size_t first = column & ~(matrix->panel - 1);
    return matrix->values + first * matrix->rows + row * packed_stride(matrix, column) + column -
           first;
}

static inline size_t packed_panels(const struct packed *matrix)
{
    return (matrix->columns + matrix->panel - 1) / matrix->panel;
}

static inline size_t packed_size(const struct packed *matrix)
{
    return matrix->rows * matrix->columns;
}

/* A view of whole panels: so many columns, from `left` on. */
static inline struct packed packed_slice(const struct packed *matrix, size_t left, size_t columns)
{
    struct packed slice = *matrix;
    slice.values += left * matrix->rows;
    slice.columns = columns;
    return slice;
}

/* The step of a group lasso, on the first so many rows. A row whose root mean square is near 0
 * loses `amount` of that, and a larger one less. */
void packed_shrink_rows(const struct packed *matrix, size_t rows, float amount);

#endif
