#include "net/packed.h"

#include "base/memory.h"

#include <math.h>

struct packed packed_shape(size_t rows, size_t columns)
{
    return (struct packed){.kernels = gemm_kernels(),
                           .sparse_kernels = spmm_kernels(),
                           .rows = rows,
                           .columns = round_up(columns, GEMM_PAD),
                           .panel = gemm_kernels()->panel};
}

struct packed packed_new(size_t rows, size_t columns)
{
    struct packed matrix = packed_shape(rows, columns);
    matrix.values = allocate_aligned(packed_size(&matrix), sizeof *matrix.values);
    return matrix;
}

void packed_multiply_panel(const struct packed *matrix, size_t panel, const float *in,
                           size_t in_stride, float *out, size_t out_stride, size_t rows)
{
    size_t column = panel * matrix->panel, width = packed_stride(matrix, column);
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

/* Fills the first so many columns of `out`, which are whole blocks. */
static void multiply_sparse(const struct packed *matrix, size_t columns, const float *in,
                            size_t in_stride, float *out, size_t out_stride, size_t rows)
{
    const struct spmm_kernels *kernels = matrix->sparse_kernels;
    uint64_t masks[2 * SPMM_BLOCK];
    struct spmm spmm = {.a_stride = in_stride,
                        .masks = masks,
                        .panel_stride = matrix->rows * GEMM_PAD,
                        .c_stride = out_stride};
    for (size_t first = 0; first < rows; first += spmm.rows) {
        spmm.rows = MIN(rows - first, COUNT(masks));
        for (size_t k = 0; k < matrix->rows; k += SPMM_BLOCK) {
            spmm.a = in + first * in_stride + k;
            spmm.add = k > 0;
            kernels->mask(spmm.a, in_stride, spmm.rows, MIN(matrix->rows - k, SPMM_BLOCK), masks);
            for (size_t column = 0; column < columns; column += SPMM_BLOCK) {
                spmm.b = packed_at(matrix, k, column);
                spmm.c = out + first * out_stride + column;
                kernels->multiply(&spmm);
            }
        }
    }
}

void packed_multiply(const struct packed *matrix, const float *in, size_t in_stride, float *out,
                     size_t out_stride, size_t rows, bool sparse)
{
    size_t done = 0; /* columns */
    if (sparse && matrix->sparse_kernels->multiply && matrix->columns >= SPMM_BLOCK) {
        done = matrix->columns / SPMM_BLOCK * SPMM_BLOCK;
        multiply_sparse(matrix, done, in, in_stride, out, out_stride, rows);
    }
    for (size_t panel = done / matrix->panel, end = packed_panels(matrix); panel < end; panel++)
        packed_multiply_panel(matrix, panel, in, in_stride, out, out_stride, rows);
}

/* Each step is a long chain for one row, so it is taken for several rows before the next. */
void packed_shrink_rows(const struct packed *matrix, size_t rows, float amount)
{
    const float knee = 0.05f, least = 1e-6f; /* so that no weight becomes denormal */
    for (size_t first = 0; first < rows; first += GEMM_PAD) {
        size_t count = MIN(rows - first, GEMM_PAD);
        float squares[GEMM_PAD][GEMM_PAD] = {0}, sums[GEMM_PAD] = {0}, factors[GEMM_PAD];
        for (size_t column = 0; column < matrix->columns; column += matrix->panel)
            matrix->kernels->add_squares(packed_at(matrix, first, column), count,
                                         packed_stride(matrix, column), *squares);
        for (size_t i = 0; i < GEMM_PAD; i++)
            for (size_t row = 0; row < count; row++)
                sums[row] += squares[row][i];
        for (size_t row = 0; row < count; row++) {
            float size = sqrtf(sums[row] / (float)matrix->columns);
            factors[row] = size < least ? 1 : MAX(1 - amount / size * knee / (knee + size), 0.01f);
        }
        for (size_t column = 0; column < matrix->columns; column += matrix->panel)
            matrix->kernels->scale_rows(packed_at(matrix, first, column), count,
                                        packed_stride(matrix, column), factors);
    }
}
