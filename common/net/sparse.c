/* A first layer that also has sparse inputs: categories, words, LIBSVM indices. It is a dense
 * layer, followed by a table with a row of weights for each such input. A step touches only the
 * rows that are in its batch, so under Adam they follow Adagrad, which has no moment to decay
 * meanwhile. */
#include "base/bits.h"
#include "base/memory.h"
#include "net/layer.h"

#include <math.h>
#include <stdlib.h>

/* Adagrad's steps shrink as they add up, so it takes so many times Adam's rate; and each row starts
 * as if so many examples had passed, so that one example alone teaches it little. */
#define ADAGRAD_RATE 20
#define ADAGRAD_PRIOR 4

struct sparse_state {
    struct row_state {
        float squares; /* the sum so far of the row's mean squared gradient */
        uint32_t slot; /* 1 plus its place among the touched rows, or 0 */
    } *rows;
    uint32_t *touched; /* the rows of the present step */
    float *gradients;  /* [touched][stride] */
    size_t count, capacity;
};

struct sparse_entry *sparse_row_room(struct sparse_row *row, size_t more)
{
    if (row->count + more >= row->capacity) {
        row->capacity = 2 * (row->count + more) + 1;
        row->entries = resize(row->entries, row->capacity, sizeof *row->entries);
    }
    return row->entries + row->count;
}

/* A narrow row is not padded: a linear model of a million words stays in the cache. */
static size_t stride_of(const struct layer *layer)
{
    return layer->width < GEMM_PAD ? layer->width : layer->weights.columns;
}

static size_t offset_of(const struct layer *layer, size_t index)
{
    return packed_size(&layer->weights) + index * stride_of(layer);
}

float *sparse_layer_row(const struct layer *layer, size_t index)
{
    return layer->weights.values + offset_of(layer, index);
}

static size_t sparse_size(const struct layer *layer)
{
    return round_up(offset_of(layer, layer->sparse_fan_in), GEMM_PAD);
}

/* y[stride] += a x[stride] */
static ALWAYS_INLINE void add_row(const struct forward_kernels *kernels, float a, const float *x,
                                  float *y, size_t stride)
{
    if (stride >= GEMM_PAD) {
        kernels->axpy(a, x, y, stride);
        return;
    }
    for (size_t i = 0; i < stride; i++)
        y[i] += a * x[i];
}

static void sparse_forward(const struct layer *layer, const struct layer_input *in, size_t first,
                           size_t rows, struct matrix_view out)
{
    const float *table = sparse_layer_row(layer, 0);
    size_t stride = stride_of(layer);
    dense_layer.forward(layer, in, first, rows, out);
    for (size_t row = first; row < first + rows; row++) {
        const struct sparse_entry *entry = in->sparse[row].entries;
        for (size_t i = 0; i < in->sparse[row].count; i++)
            add_row(layer->kernels, entry[i].value, table + entry[i].index * stride,
                    matrix_row(out, row), stride);
    }
}

/* The table is one more task, and the first, since it may be the longest. */
static void sparse_prepare(const struct layer *layer, struct layer_state *state, size_t task_size)
{
    dense_layer.prepare(layer, state, task_size);
    state->tasks++;
    state->sparse = allocate(1, sizeof *state->sparse);
    state->sparse->rows = allocate(layer->sparse_fan_in, sizeof *state->sparse->rows);
}

static void sparse_release(struct layer_state *state)
{
    dense_layer.release(state);
    free(state->sparse->rows);
    free(state->sparse->touched);
    free(state->sparse->gradients);
    free(state->sparse);
}

static void make_room(struct sparse_state *sparse, const struct layer_input *in, size_t rows,
                      size_t stride)
{
    size_t entries = 0;
    for (size_t row = 0; row < rows; row++)
        entries += in->sparse[row].count;
    if (entries < sparse->capacity)
        return;
    sparse->capacity = 2 * entries + 1;
    free(sparse->gradients);
    sparse->touched = resize(sparse->touched, sparse->capacity, sizeof *sparse->touched);
    sparse->gradients = allocate(sparse->capacity, stride * sizeof *sparse->gradients);
}

/* gradients[touched] = in' * deltas, summed in the order of the rows. */
static void sum_gradients(const struct layer *layer, const struct layer_state *state, size_t rows)
{
    struct sparse_state *sparse = state->sparse;
    size_t count = 0, stride = stride_of(layer);
    make_room(sparse, &state->input, rows, stride);
    for (size_t row = 0; row < rows; row++) {
        const struct sparse_entry *entry = state->input.sparse[row].entries;
        for (size_t i = 0; i < state->input.sparse[row].count; i++) {
            struct row_state *known = &sparse->rows[entry[i].index];
            bool fresh = !known->slot;
            sparse->touched[count] = entry[i].index;
            count += fresh;
            known->slot = fresh ? (uint32_t)count : known->slot;
            add_row(layer->kernels, entry[i].value, matrix_row(state->deltas, row),
                    sparse->gradients + (known->slot - 1) * stride, stride);
        }
    }
    sparse->count = count;
}

static ALWAYS_INLINE float mean_square(const float *values, size_t count)
{
    float sums[4] = {0};
    for (size_t i = 0; i < count; i++)
        sums[i % 4] += values[i] * values[i];
    return ((sums[0] + sums[1]) + (sums[2] + sums[3])) / (float)count;
}

static void update_table(const struct layer *layer, const struct layer_state *state, size_t rows,
                         const struct optimizer *optimizer)
{
    struct sparse_state *sparse = state->sparse;
    size_t stride = stride_of(layer), width = layer->width;
    bool steps = optimizer->id != OPTIMIZER_NONE;
    float *table =
        (steps ? optimizer->parameters : optimizer->means) + layer->offset + offset_of(layer, 0);
    float prior = 1e-30f, rate = optimizer->update.rate,
          decay = steps ? optimizer->update.decay : 1;

    sum_gradients(layer, state, rows);
    for (size_t row = 0; row < rows; row++)
        prior += ADAGRAD_PRIOR * mean_square(matrix_row(state->deltas, row), width) / (float)rows;
    for (size_t i = 0; i < sparse->count; i++) {
        struct row_state *known = &sparse->rows[sparse->touched[i]];
        float *gradient = sparse->gradients + i * stride,
              *weights = table + sparse->touched[i] * stride;
        float factor = steps ? -rate : 1;
        if (optimizer->id == OPTIMIZER_ADAM) {
            known->squares += mean_square(gradient, width);
            factor *= ADAGRAD_RATE / sqrtf(known->squares + prior);
        }
        for (size_t n = 0; n < width; n++) {
            weights[n] = weights[n] * decay + factor * gradient[n];
            gradient[n] = 0;
        }
        known->slot = 0;
    }
}

static void sparse_update(const struct layer *layer, struct layer_state *state, size_t task,
                          size_t rows, const struct optimizer *optimizer)
{
    if (task == 0)
        update_table(layer, state, rows, optimizer);
    else
        dense_layer.update(layer, state, task - 1, rows, optimizer);
}

static void sparse_read(const struct layer *layer, float *parameters, const float *plain)
{
    dense_layer.read(layer, parameters, plain);
    plain += layer_dense_weights(layer);
    for (size_t i = 0; i < layer->sparse_fan_in; i++)
        for (size_t n = 0; n < layer->width; n++)
            parameters[offset_of(layer, i) + n] = *plain++;
}

static void sparse_write(const struct layer *layer, const float *parameters, float *plain)
{
    dense_layer.write(layer, parameters, plain);
    plain += layer_dense_weights(layer);
    for (size_t i = 0; i < layer->sparse_fan_in; i++)
        for (size_t n = 0; n < layer->width; n++)
            *plain++ = parameters[offset_of(layer, i) + n];
}

/* Nothing comes before it, so it has no backward pass. */
const struct layer_kind sparse_layer = {
    .size = sparse_size,
    .forward = sparse_forward,
    .prepare = sparse_prepare,
    .release = sparse_release,
    .update = sparse_update,
    .read = sparse_read,
    .write = sparse_write,
};
