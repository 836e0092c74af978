/* The gradient is made for one strip of weights at a time. Each strip is updated while it is in the
 * first cache, so the whole gradient never exists. */
#include "net/dense.h"

#include "base/memory.h"

#include <string.h>

enum { STRIP_ROWS = 4 * GEMM_TILE_ROWS, MIN_COPIED_INPUTS = 256, MAX_COPIED_ROWS = 256 };

enum { MIN_SPARSE_ROWS = 32, MAX_SPARSE_ROWS = 512 };
_Static_assert((int)SPMM_BLOCK == GEMM_MAX_PANEL, "a task is as wide as a square");

/* Rows of one panel of the weights. */
struct strip {
    size_t column, first, rows;
};

static void transpose_strip(const struct packed *weights, const struct packed *transposed,
                            struct strip strip)
{
    size_t width = packed_stride(weights, strip.column), panel = weights->panel;
    size_t end = MIN(strip.first + strip.rows, weights->rows - 1);
    for (size_t row = strip.first, count; row < end && transposed->values; row += count) {
        count = MIN(end - row, panel - row % panel);
        weights->kernels->transpose(
            packed_at(weights, row, strip.column), width, packed_at(transposed, strip.column, row),
            packed_stride(transposed, row), count, MIN(width, transposed->rows - strip.column));
    }
}

/* Whether its gradient may be made in squares, by the sparse product. The strips then take only
 * what is left at the edges. */
static bool has_sparse_deltas(const struct layer *layer)
{
    return layer->weights.sparse_kernels->multiply && layer_rectifies(layer) &&
           layer->weights.rows >= SPMM_BLOCK && layer->weights.columns >= SPMM_BLOCK;
}

void dense_prepare(const struct layer *layer, struct layer_state *state, size_t task_size)
{
    const struct packed *weights = &layer->weights;
    size_t step = has_sparse_deltas(layer) ? SPMM_BLOCK : STRIP_ROWS;
    size_t panel = weights->panel, tall = round_up(task_size / GEMM_MAX_PANEL + 1, step);
    size_t blocks = MAX(weights->rows / tall, 1);
    state->block_rows = round_up(weights->rows / blocks, step);
    state->tasks =
        divide_up(weights->columns, GEMM_MAX_PANEL) * divide_up(weights->rows, state->block_rows);
    if (layer->offset == 0)
        return;
    state->transposed = packed_new(layer->width, layer->fan_in);
    for (size_t column = 0; column < weights->columns; column += panel)
        transpose_strip(weights, &state->transposed, (struct strip){column, 0, weights->rows});
}

/* A strip's inputs. Those of a wide layer lie far apart, which slows narrow panels down. So they
 * are copied together, into `room`. */
static struct matrix_view strip_inputs(const struct layer *layer, const struct layer_state *state,
                                       struct strip strip, size_t rows, float *room)
{
    struct matrix_view in = {state->input.dense.values + strip.first, state->input.dense.stride};
    if (layer->weights.panel == GEMM_MAX_PANEL || layer->fan_in < MIN_COPIED_INPUTS ||
        strip.rows < STRIP_ROWS || rows > MAX_COPIED_ROWS)
        return in;
    for (size_t row = 0; row < rows; row++)
        memcpy(room + row * STRIP_ROWS, matrix_row(in, row), STRIP_ROWS * sizeof *room);
    return (struct matrix_view){room, STRIP_ROWS};
}

static size_t offset_of(const struct layer *layer, struct strip strip)
{
    const struct packed *weights = &layer->weights;
    return layer->offset +
           (size_t)(packed_at(weights, strip.first, strip.column) - weights->values);
}

static void take_step(const struct layer *layer, const struct layer_state *state,
                      struct strip strip, const float *gradients, const struct optimizer *optimizer)
{
    optimizer_step(optimizer, gradients, offset_of(layer, strip),
                   strip.rows * packed_stride(&layer->weights, strip.column));
    transpose_strip(&layer->weights, &state->transposed, strip);
}

/* gradients[strip.rows][panel] = in[rows][strip.rows]' * deltas[rows][panel] */
static void update_strip(const struct layer *layer, const struct layer_state *state,
                         struct strip strip, struct matrix_view in, size_t rows,
                         const struct optimizer *optimizer)
{
    const struct packed *weights = &layer->weights;
    size_t width = packed_stride(weights, strip.column);
    size_t at = offset_of(layer, strip);
    _Alignas(CACHE_LINE) float gradients[STRIP_ROWS * GEMM_MAX_PANEL];
    struct gemm gemm = {.a = in.values,
                        .a_row_stride = 1,
                        .a_depth_stride = in.stride,
                        .b = state->deltas.values + strip.column,
                        .b_stride = state->deltas.stride,
                        .c = gradients,
                        .c_stride = width,
                        .rows = strip.rows,
                        .depth = rows,
                        .width = width};

    /* Meanwhile, the next strip's inputs and what the optimizer reads are prefetched. Narrow
     * panels share out the rows of those inputs. */
    const struct matrix_view all = state->input.dense;
    const float *next = matrix_row(all, strip.column % GEMM_MAX_PANEL * rows / GEMM_MAX_PANEL);
    const float *arrays[] = {optimizer->parameters, optimizer->means, optimizer->squares};
    gemm.prefetch[0] =
        (struct prefetch){(uintptr_t)(next + strip.first) + (2 * STRIP_ROWS - 1) * sizeof(float),
                          all.stride * sizeof(float)};
    for (size_t i = 0; i < COUNT(arrays) && arrays[i]; i++)
        gemm.prefetch[i + 1] =
            (struct prefetch){(uintptr_t)(arrays[i] + at), sizeof gradients / rows};
    weights->kernels->multiply(&gemm);
    take_step(layer, state, strip, gradients, optimizer);
}

/* The deltas of SPMM_BLOCK neurons in SPMM_BLOCK rows of a batch: values[neuron][row]. */
struct delta_square {
    _Alignas(CACHE_LINE) float values[SPMM_BLOCK][SPMM_BLOCK];
    uint64_t masks[SPMM_BLOCK];
};

static void gather_deltas(const struct layer *layer, const struct layer_state *state, size_t column,
                          size_t rows, struct delta_square *square)
{
    struct matrix_view deltas = {state->deltas.values + column, state->deltas.stride};
    for (size_t first = 0; first < rows; first += SPMM_BLOCK, square++) {
        size_t count = MIN(rows - first, SPMM_BLOCK);
        layer->weights.kernels->transpose(matrix_row(deltas, first), deltas.stride, *square->values,
                                          SPMM_BLOCK, count, SPMM_BLOCK);
        layer->weights.sparse_kernels->mask(*square->values, SPMM_BLOCK, SPMM_BLOCK, count,
                                            square->masks);
    }
}

/* The zeros are among the deltas, so this product gives the gradient transposed:
 * deltas[rows][SPMM_BLOCK]' * in[rows][SPMM_BLOCK]. The inputs are copied into panels, which the
 * first cache holds better. Afterwards, the first panel is used again for each strip's gradient. */
static void update_square(const struct layer *layer, const struct layer_state *state,
                          struct strip strip, const struct delta_square *deltas, size_t rows,
                          const struct optimizer *optimizer)
{
    _Alignas(CACHE_LINE) float panels[SPMM_PANELS][SPMM_BLOCK][GEMM_PAD];
    _Alignas(CACHE_LINE) float transposed[SPMM_BLOCK][SPMM_BLOCK];
    struct matrix_view in = {state->input.dense.values + strip.first, state->input.dense.stride};
    for (size_t first = 0; first < rows; first += SPMM_BLOCK, deltas++) {
        size_t end = MIN(first + SPMM_BLOCK, rows);
        for (size_t row = first; row < end; row++)
#pragma GCC unroll 4
            for (size_t i = 0; i < SPMM_PANELS; i++)
                memcpy(panels[i][row - first], matrix_row(in, row) + i * GEMM_PAD, sizeof **panels);
        const float *next = end < rows ? matrix_row(in, end) : in.values + SPMM_BLOCK;
        layer->weights.sparse_kernels->multiply(
            &(struct spmm){.a = *deltas->values,
                           .a_stride = SPMM_BLOCK,
                           .masks = deltas->masks,
                           .b = **panels,
                           .panel_stride = SPMM_BLOCK * (size_t)GEMM_PAD,
                           .c = *transposed,
                           .c_stride = SPMM_BLOCK,
                           .rows = SPMM_BLOCK,
                           .add = first > 0,
                           .prefetch = {(uintptr_t)next, in.stride * sizeof(float)}});
    }
    for (size_t i = 0; i < SPMM_PANELS; i++, strip.column += GEMM_PAD) {
        layer->weights.kernels->transpose(transposed[i * GEMM_PAD], SPMM_BLOCK, **panels, GEMM_PAD,
                                          GEMM_PAD, SPMM_BLOCK);
        take_step(layer, state, strip, **panels, optimizer);
    }
}

/* A task is as wide as the widest panel. Narrower panels take turns, and so read a strip's inputs
 * from memory only once. */
void dense_update(const struct layer *layer, const struct layer_state *state, size_t task,
                  size_t rows, const struct optimizer *optimizer)
{
    const struct packed *weights = &layer->weights;
    size_t blocks = divide_up(weights->rows, state->block_rows);
    size_t left = task / blocks * GEMM_MAX_PANEL,
           right = MIN(left + GEMM_MAX_PANEL, weights->columns);
    struct strip strip = {.first = task % blocks * state->block_rows};
    size_t end = MIN(strip.first + state->block_rows, weights->rows);
    if (has_sparse_deltas(layer) && rows >= MIN_SPARSE_ROWS && rows <= MAX_SPARSE_ROWS &&
        right - left == SPMM_BLOCK && end - strip.first >= SPMM_BLOCK) {
        struct delta_square squares[MAX_SPARSE_ROWS / SPMM_BLOCK];
        gather_deltas(layer, state, left, rows, squares);
        for (; end - strip.first >= SPMM_BLOCK; strip.first += SPMM_BLOCK)
            update_square(layer, state, (struct strip){left, strip.first, SPMM_BLOCK}, squares,
                          rows, optimizer);
    }
    for (; strip.first < end; strip.first += STRIP_ROWS) {
        strip.rows = MIN(STRIP_ROWS, end - strip.first);
        _Alignas(CACHE_LINE) float room[MAX_COPIED_ROWS * STRIP_ROWS];
        struct matrix_view in = strip_inputs(layer, state, strip, rows, room);
        for (strip.column = left; strip.column < right; strip.column += weights->panel)
            update_strip(layer, state, strip, in, rows, optimizer);
    }
}
