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
