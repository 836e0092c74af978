#include "net/packed.h"

#include "base/memory.h"

#include <math.h>

struct packed packed_shape(size_t rows, size_t columns)
{
    return (struct packed){.kernels = gemm_kernels(),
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

void packed_multiply(const struct packed *matrix, const float *in, size_t in_stride, float *out,
                     size_t out_stride, size_t rows)
{
    for (size_t panel = 0, panels = packed_panels(matrix); panel < panels; panel++)
        packed_multiply_panel(matrix, panel, in, in_stride, out, out_stride, rows);
}

static float root_mean_square(const struct packed *matrix, size_t row)
{
    float sums[GEMM_PAD] = {0}, sum = 0;
    for (size_t column = 0; column < matrix->columns; column += GEMM_PAD) {
        const float *values = packed_at(matrix, row, column);
        for (size_t i = 0; i < GEMM_PAD; i++)
            sums[i] += values[i] * values[i];
    }
    for (size_t i = 0; i < GEMM_PAD; i++)
        sum += sums[i];
    return sqrtf(sum / (float)matrix->columns);
}

void packed_shrink_rows(const struct packed *matrix, size_t rows, float amount)
{
    const float knee = 0.05f, least = 1e-6f; /* so that no weight becomes denormal */
    for (size_t row = 0; row < rows; row++) {
        float size = root_mean_square(matrix, row);
        float factor = size < least ? 1 : MAX(1 - amount / size * knee / (knee + size), 0.01f);
        for (size_t column = 0; column < matrix->columns; column += GEMM_PAD) {
            float *values = packed_at(matrix, row, column);
            for (size_t i = 0; i < GEMM_PAD; i++)
                values[i] *= factor;
        }
    }
}
