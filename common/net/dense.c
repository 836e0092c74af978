/* The gradient is made for one strip of weights at a time. Each strip is updated while it is in the
 * first cache, so the whole gradient never exists. */
#include "net/dense.h"

#include "base/memory.h"

#include <string.h>

enum { STRIP_ROWS = 4 * GEMM_TILE_ROWS, MIN_COPIED_INPUTS = 256, MAX_COPIED_ROWS = 256 };

enum { MIN_SPARSE_ROWS = 16, MAX_SPARSE_ROWS = 512, MAX_SPARSE_COLUMNS = 2 * SPMM_BLOCK };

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

/* Whether its gradient may be made by the sparse product. The strips then take only
 * what is left at the edges. */
static bool has_sparse_deltas(const struct layer *layer)
{
    return layer->weights.sparse_kernels->multiply && layer_rectifies(layer) &&
           layer->weights.rows >= SPMM_BLOCK && layer->weights.columns >= SPMM_BLOCK;
}

void dense_divide(const struct layer *layer, struct layer_state *state, size_t task_size)
{
    const struct packed *weights = &layer->weights;
    size_t step = has_sparse_deltas(layer) ? SPMM_BLOCK : STRIP_ROWS;
    size_t tall = round_up(task_size / GEMM_MAX_PANEL + 1, step);
    size_t blocks = MAX(weights->rows / tall, 1);
    state->block_rows = round_up(weights->rows / blocks, step);
    state->tasks =
        divide_up(weights->columns, GEMM_MAX_PANEL) * divide_up(weights->rows, state->block_rows);
}

void dense_prepare(const struct layer *layer, struct layer_state *state)
{
    const struct packed *weights = &layer->weights;
    if (layer->offset == 0)
        return;
    state->multiply_deltas = layer_rectifies(layer) ? product_sparse : product_dense;
    state->transposed = packed_new(layer->width, layer->fan_in);
    for (size_t column = 0; column < weights->columns; column += weights->panel)
        transpose_strip(weights, &state->transposed, (struct strip){column, 0, weights->rows});
}

void dense_propagate(const struct layer_state *state, const struct layer_state *next,
                     struct block block, const struct optimizer *optimizer)
{
    struct packed weights = packed_slice(&next->transposed, block.left, block.columns);
    struct matrix_view deltas = state->deltas;
    size_t start = block.top * deltas.stride + block.left;
    deltas.values += start;
    next->multiply_deltas(&weights, matrix_from(next->deltas, block.top), deltas, block.rows);
    optimizer->kernels->activate_backward(deltas.values, state->slopes + start, block.rows,
                                          block.columns, deltas.stride);
}

struct block dense_task(const struct layer *layer, const struct layer_state *state, size_t task)
{
    const struct packed *weights = &layer->weights;
    size_t blocks = divide_up(weights->rows, state->block_rows);
    size_t top = task % blocks * state->block_rows, left = task / blocks * GEMM_MAX_PANEL;
    return (struct block){top, MIN(weights->rows - top, state->block_rows), left,
                          MIN(weights->columns - left, GEMM_MAX_PANEL)};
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

/* Narrow panels take turns, and so read a strip's inputs from memory only once. */
static void update_strips(const struct layer *layer, const struct layer_state *state,
                          struct block block, size_t rows, const struct optimizer *optimizer)
{
    for (size_t done = 0; done < block.rows; done += STRIP_ROWS) {
        struct strip strip = {block.left, block.top + done, MIN(STRIP_ROWS, block.rows - done)};
        _Alignas(CACHE_LINE) float room[MAX_COPIED_ROWS * STRIP_ROWS];
        struct matrix_view in = strip_inputs(layer, state, strip, rows, room);
        for (; strip.column < block.left + block.columns; strip.column += layer->weights.panel)
            update_strip(layer, state, strip, in, rows, optimizer);
    }
}

/* The deltas of some neurons in SPMM_BLOCK rows of a batch: values[neuron][row]. */
struct sparse_deltas {
    _Alignas(CACHE_LINE) float values[MAX_SPARSE_COLUMNS][SPMM_BLOCK];
    uint64_t masks[MAX_SPARSE_COLUMNS];
};

static void gather_deltas(const struct layer *layer, const struct layer_state *state,
                          struct block block, size_t rows, struct sparse_deltas *out)
{
    struct matrix_view deltas = {state->deltas.values + block.left, state->deltas.stride};
    for (size_t first = 0; first < rows; first += SPMM_BLOCK, out++) {
        size_t count = MIN(rows - first, SPMM_BLOCK);
        layer->weights.kernels->transpose(matrix_row(deltas, first), deltas.stride, *out->values,
                                          SPMM_BLOCK, count, block.columns);
        layer->weights.sparse_kernels->mask(*out->values, SPMM_BLOCK, block.columns, count,
                                            out->masks);
    }
}

/* Updates the first SPMM_BLOCK rows of a block. The zeros are among the deltas, so this product
 * gives the gradient transposed: deltas[rows][block.columns]' * in[rows][SPMM_BLOCK]. The inputs
 * are copied into panels, which the first cache holds better. Afterwards, the first panel is used
 * again for each strip's gradient. */
static void update_sparsely(const struct layer *layer, const struct layer_state *state,
                            struct block block, const struct sparse_deltas *deltas, size_t rows,
                            const struct optimizer *optimizer)
{
    _Alignas(CACHE_LINE) float panels[SPMM_PANELS][SPMM_BLOCK][GEMM_PAD];
    _Alignas(CACHE_LINE) float transposed[MAX_SPARSE_COLUMNS][SPMM_BLOCK];
    struct matrix_view in = {state->input.dense.values + block.top, state->input.dense.stride};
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
                           .panel_stride = SPMM_SQUARE_STRIDE,
                           .c = *transposed,
                           .c_stride = SPMM_BLOCK,
                           .rows = block.columns,
                           .add = first > 0,
                           .prefetch = {(uintptr_t)next, in.stride * sizeof(float)}});
    }
    for (size_t n = 0; n < block.columns; n += GEMM_PAD) {
        layer->weights.kernels->transpose(transposed[n], SPMM_BLOCK, **panels, GEMM_PAD, GEMM_PAD,
                                          SPMM_BLOCK);
        take_step(layer, state, (struct strip){block.left + n, block.top, SPMM_BLOCK}, **panels,
                  optimizer);
    }
}

void dense_update(const struct layer *layer, const struct layer_state *state, struct block block,
                  size_t rows, const struct optimizer *optimizer)
{
    bool sparse = has_sparse_deltas(layer) && rows >= MIN_SPARSE_ROWS && rows <= MAX_SPARSE_ROWS;
    size_t widest = sparse ? MAX_SPARSE_COLUMNS : GEMM_MAX_PANEL;
    for (size_t done = 0; done < block.columns; done += widest) {
        struct block part = {block.top, block.rows, block.left + done,
                             MIN(block.columns - done, widest)};
        if (sparse && part.rows >= SPMM_BLOCK && part.columns >= SPMM_BLOCK) {
            struct sparse_deltas deltas[MAX_SPARSE_ROWS / SPMM_BLOCK];
            gather_deltas(layer, state, part, rows, deltas);
            for (; part.rows >= SPMM_BLOCK; part.top += SPMM_BLOCK, part.rows -= SPMM_BLOCK)
                update_sparsely(layer, state, part, deltas, rows, optimizer);
        }
        update_strips(layer, state, part, rows, optimizer);
    }
}
