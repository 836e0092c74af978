#include "net/packed.h"

#include "base/memory.h"

struct packed packed_shape(size_t rows, size_t columns)
{
    return (struct packed){gemm_kernels(), rows, round_up(columns, GEMM_PAD)};
}

struct packed packed_new(size_t rows, size_t columns)
{
    struct packed matrix = packed_shape(rows, columns);
    matrix.values = allocate_aligned(packed_size(&matrix), sizeof *matrix.values);
    return matrix;
}

void packed_multiply(const struct packed *matrix, const float *in, size_t in_stride, float *out,
                     size_t out_stride, size_t rows)
{
    for (size_t column = 0; column < matrix->columns; column += matrix->kernels->panel) {
        size_t width = packed_stride(matrix, column);
        matrix->kernels->multiply(&(struct gemm){.a = in,
                                                 .a_row_stride = in_stride,
                                                 .a_depth_stride = 1,
                                                 .b = packed_at(matrix, 0, column),
                                                 .b_stride = width,
                                                 .c = out + column,
                                                 .c_stride = out_stride,
                                                 .rows = rows,
                                                 .depth = matrix->rows,
                                                 .width = width});
    }
}
