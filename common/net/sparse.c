/* A step touches only the rows of weights that are in its
 * batch, so under Adam they follow Adagrad, which has no moment to decay meanwhile. */
#include "net/sparse.h"

#include "base/bits.h"
#include "base/memory.h"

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

struct sparse_state *sparse_state_new(const struct layer *layer)
{
    struct sparse_state *sparse = allocate(1, sizeof *sparse);
    sparse->rows = allocate(layer->embeddings[SPARSE].inputs, sizeof *sparse->rows);
    return sparse;
}

void sparse_state_free(struct sparse_state *sparse)
{
    free(sparse->rows);
    free(sparse->touched);
    free(sparse->gradients);
    free(sparse);
}

static void make_room(struct sparse_state *sparse, const struct layer_input *in, size_t rows,
                      size_t stride)
{
    size_t entries = 0;
    for (size_t row = 0; row < rows; row++)
        entries += in->sparse[SPARSE][row].count;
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
    size_t count = 0, stride = layer->embeddings[SPARSE].stride;
    make_room(sparse, &state->input, rows, stride);
    for (size_t row = 0; row < rows; row++) {
        const struct sparse_entry *entry = state->input.sparse[SPARSE][row].entries;
        for (size_t i = 0; i < state->input.sparse[SPARSE][row].count; i++) {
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

void sparse_update(const struct layer *layer, const struct layer_state *state, size_t rows,
                   const struct optimizer *optimizer)
{
    struct sparse_state *sparse = state->sparse;
    size_t stride = layer->embeddings[SPARSE].stride, width = layer->embeddings[SPARSE].width;
    bool steps = optimizer->id != OPTIMIZER_NONE;
    float *table = (steps ? optimizer->parameters : optimizer->means) + layer->offset +
                   layer->embeddings[SPARSE].offset;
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
