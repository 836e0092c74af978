#include "net/packed.h"

#include "base/memory.h"

struct packed packed_new(size_t rows, size_t columns)
{
    struct packed matrix = {matrix_kernels(), rows, round_up(columns, MATRIX_PAD)};
    matrix.values = allocate_aligned(packed_size(&matrix), sizeof *matrix.values);
    return matrix;
}

void packed_multiply(const struct packed *matrix, const float *in, size_t in_step, float *out,
                     size_t out_step, size_t rows)
{
    for (size_t column = 0; column < matrix->columns; column += matrix->kernels->panel) {
        size_t span = packed_span(matrix, column);
        matrix->kernels->multiply(&(struct product){in, in_step, 1, packed_at(matrix, 0, column),
                                                    span, out + column, out_step, rows,
                                                    matrix->rows, span});
    }
}
