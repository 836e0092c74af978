#include "net/product.h"

#include "base/memory.h"
#include "simd/qgemm.h"

enum { CHUNK_ROWS = 128 }; /* that are prepared at a time */

/* Uses only the matrix's rows from `top` on, and its columns from `left` on. */
static void multiply_corner(const struct packed *matrix, size_t top, size_t left,
                            struct matrix_view in, struct matrix_view out, size_t rows)
{
    for (size_t column = left; column < matrix->columns; column += matrix->panel) {
        size_t width = packed_stride(matrix, column);
        matrix->kernels->multiply(&(struct gemm){.a = in.values + top,
                                                 .a_row_stride = in.stride,
                                                 .a_depth_stride = 1,
                                                 .b = packed_at(matrix, top, column),
                                                 .b_stride = width,
                                                 .c = out.values + column,
                                                 .c_stride = out.stride,
                                                 .rows = rows,
                                                 .depth = matrix->rows - top,
                                                 .width = width});
    }
}

void product_dense(const struct packed *matrix, struct matrix_view in, struct matrix_view out,
                   size_t rows)
{
    multiply_corner(matrix, 0, 0, in, out, rows);
}

/* The dense product takes the columns that do not fill a block. */
void product_sparse(const struct packed *matrix, struct matrix_view in, struct matrix_view out,
                    size_t rows)
{
    const struct spmm_kernels *kernels = matrix->sparse_kernels;
    size_t columns = kernels->multiply ? matrix->columns / SPMM_BLOCK * SPMM_BLOCK : 0;
    uint64_t masks[CHUNK_ROWS];
    struct spmm spmm = {.a_stride = in.stride,
                        .masks = masks,
                        .panel_stride = matrix->rows * GEMM_PAD,
                        .c_stride = out.stride};
    for (size_t first = 0; first < rows && columns; first += spmm.rows) {
        spmm.rows = MIN(rows - first, CHUNK_ROWS);
        for (size_t k = 0; k < matrix->rows; k += SPMM_BLOCK) {
            spmm.a = matrix_row(in, first) + k;
            spmm.add = k > 0;
            kernels->mask(spmm.a, in.stride, spmm.rows, MIN(matrix->rows - k, SPMM_BLOCK), masks);
            for (size_t column = 0; column < columns; column += SPMM_BLOCK) {
                spmm.b = packed_at(matrix, k, column);
                spmm.c = matrix_row(out, first) + column;
                kernels->multiply(&spmm);
            }
        }
    }
    multiply_corner(matrix, 0, columns, in, out, rows);
}

/* The dense product takes the matrix's last few rows. A layer's biases are among them. */
void product_quantized(const struct packed *matrix, struct matrix_view in, struct matrix_view out,
                       size_t rows)
{
    const struct qgemm_kernels *kernels = qgemm_kernels();
    size_t depth = (matrix->rows - 1) / QGEMM_DEPTH_STEP * QGEMM_DEPTH_STEP;
    struct quantized_row quantized[CHUNK_ROWS];
    struct qgemm qgemm = {.a = quantized, .c_stride = out.stride};
    multiply_corner(matrix, depth, 0, in, out, rows);
    for (size_t first = 0; first < rows; first += qgemm.rows) {
        qgemm.rows = MIN(rows - first, CHUNK_ROWS);
        for (size_t k = 0; k < depth; k += qgemm.depth) {
            qgemm.depth = MIN(depth - k, QGEMM_MAX_DEPTH);
            kernels->quantize(matrix_row(in, first) + k, in.stride, qgemm.rows, qgemm.depth,
                              quantized);
            for (size_t column = 0; column < matrix->columns; column += matrix->panel) {
                qgemm.b = packed_at(matrix, k, column);
                qgemm.c = matrix_row(out, first) + column;
                qgemm.width = packed_stride(matrix, column);
                kernels->multiply(&qgemm);
            }
        }
    }
}
