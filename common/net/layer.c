#include "net/layer.h"

#include "base/memory.h"

#include <string.h>

enum { MAX_NARROW = 4, NARROW_BLOCK = 64 };

struct sparse_entry *sparse_row_room(struct sparse_row *row, size_t more)
{
    if (row->count + more >= row->capacity) {
        row->capacity = 2 * (row->count + more) + 1;
        row->entries = resize(row->entries, row->capacity, sizeof *row->entries);
    }
    return row->entries + row->count;
}

/* A narrow sparse row is not padded: a linear model of a million words stays in the cache. */
void layer_arrange(struct layer *layer)
{
    layer->kernels = forward_kernels();
    layer->weights = packed_shape(layer->fan_in + 1, layer->width);
    layer->size = packed_size(&layer->weights);
    for (int which = 0; which < EMBEDDINGS; which++) {
        struct embedding *embedding = &layer->embeddings[which];
        bool narrow = which == SPARSE && embedding->width < GEMM_PAD;
        embedding->stride = narrow ? embedding->width : round_up(embedding->width, GEMM_PAD);
        embedding->offset = layer->size;
        layer->size += round_up(embedding->inputs * embedding->stride, GEMM_PAD);
    }
}

static void add_embedding(const struct layer *layer, int which, const struct sparse_row *in,
                          size_t rows, struct matrix_view out)
{
    const float *table = layer_embedding_row(layer, which, 0);
    size_t stride = layer->embeddings[which].stride;
    if (stride >= GEMM_PAD) {
        layer->kernels->gather(in, rows, table, stride, out.values, out.stride);
        return;
    }
    for (size_t row = 0; row < rows; row++) {
        const struct sparse_entry *entries = in[row].entries;
        float *nets = matrix_row(out, row);
        for (size_t i = 0; i < in[row].count; i++)
            for (size_t n = 0; n < stride; n++)
                nets[n] += entries[i].value * table[entries[i].index * stride + n];
    }
}

/* A few neurons would fill only a small part of each vector. So up to NARROW_BLOCK rows are
 * transposed, and the vectors run along them. The sums and their order stay the same. */
static void forward_narrow(const struct layer *layer, struct matrix_view in, size_t rows,
                           struct matrix_view out)
{
    _Alignas(CACHE_LINE) float inputs[NARROW_BLOCK][NARROW_BLOCK];
    _Alignas(CACHE_LINE) float sums[MAX_NARROW][NARROW_BLOCK] = {0};
    struct sparse_entry weights[NARROW_BLOCK];
    if (rows < NARROW_BLOCK)
        memset(inputs, 0, sizeof inputs);
    for (size_t first = 0; first < layer->fan_in; first += NARROW_BLOCK) {
        size_t count = MIN(layer->fan_in - first, NARROW_BLOCK);
        layer->weights.kernels->transpose(in.values + first, in.stride, *inputs, NARROW_BLOCK, rows,
                                          count);
        for (size_t n = 0; n < layer->width; n++) {
            const float *column = packed_at(&layer->weights, first, n);
            for (size_t i = 0; i < count; i++)
                weights[i] = (struct sparse_entry){(uint32_t)i, column[i * GEMM_PAD]};
            layer->kernels->gather(&(struct sparse_row){weights, count}, 1, *inputs, NARROW_BLOCK,
                                   sums[n], 0);
        }
    }
    const float *biases = packed_at(&layer->weights, layer->fan_in, 0);
    for (size_t row = 0; row < rows; row++)
        memset(matrix_row(out, row), 0, GEMM_PAD * sizeof(float));
    for (size_t n = 0; n < layer->width; n++)
        for (size_t row = 0; row < rows; row++)
            matrix_row(out, row)[n] = sums[n][row] + biases[n];
}

void layer_forward(const struct layer *layer, const struct layer_input *in, size_t first,
                   size_t rows, struct matrix_view out)
{
    size_t next = first, end = first + rows;
    for (size_t row = first; row < end; row++)
        matrix_row(in->dense, row)[layer->fan_in] = 1;
    bool narrow = layer->width <= MAX_NARROW && layer->fan_in >= NARROW_BLOCK / 2;
    for (size_t count; narrow && end - next >= NARROW_BLOCK / 2; next += count) {
        count = MIN(end - next, NARROW_BLOCK);
        forward_narrow(layer, matrix_from(in->dense, next), count, matrix_from(out, next));
    }
    if (next < end)
        in->multiply(&layer->weights, matrix_from(in->dense, next), matrix_from(out, next),
                     end - next);
    for (int which = 0; which < EMBEDDINGS; which++)
        if (in->sparse[which])
            add_embedding(layer, which, in->sparse[which] + first, rows, matrix_from(out, first));
}

void layer_correct(const struct layer *layer, size_t first, size_t count, float factor, float shift)
{
    for (size_t i = 0; i <= layer->fan_in; i++)
        for (size_t n = first; n < first + count; n++)
            *packed_at(&layer->weights, i, n) *= factor;
    for (int which = 0; which < EMBEDDINGS; which++)
        for (size_t i = 0; i < layer->embeddings[which].inputs; i++)
            for (size_t n = first; n < MIN(first + count, layer->embeddings[which].width); n++)
                layer_embedding_row(layer, which, i)[n] *= factor;
    for (size_t n = first; n < first + count; n++)
        *packed_at(&layer->weights, layer->fan_in, n) += shift;
}

static size_t offset_of(const struct layer *layer, size_t input, size_t neuron)
{
    return (size_t)(packed_at(&layer->weights, input, neuron) - layer->weights.values);
}

void layer_read(const struct layer *layer, float *parameters, const float *plain)
{
    for (size_t n = 0; n < layer->width; n++)
        for (size_t i = 0; i <= layer->fan_in; i++)
            parameters[offset_of(layer, i, n)] = *plain++;
    for (const struct embedding *e = layer->embeddings; e < layer->embeddings + EMBEDDINGS; e++)
        for (size_t i = 0; i < e->inputs; i++)
            for (size_t n = 0; n < e->width; n++)
                parameters[e->offset + i * e->stride + n] = *plain++;
}

void layer_write(const struct layer *layer, const float *parameters, float *plain)
{
    for (size_t n = 0; n < layer->width; n++)
        for (size_t i = 0; i <= layer->fan_in; i++)
            *plain++ = parameters[offset_of(layer, i, n)];
    for (const struct embedding *e = layer->embeddings; e < layer->embeddings + EMBEDDINGS; e++)
        for (size_t i = 0; i < e->inputs; i++)
            for (size_t n = 0; n < e->width; n++)
                *plain++ = parameters[e->offset + i * e->stride + n];
}
