#include "train/backprop.h"

#include "base/memory.h"
#include "base/pool.h"

#include <stdlib.h>

enum {
    STRIP_ROWS = 4 * MATRIX_TILE_ROWS, /* of weights, whose gradients are made and used at once */
    THREAD_WORK = 200000,              /* weights times rows, for a thread to be worth its wait */
    MIN_THREAD_ROWS = 8,
};

/* Rows of one panel of a layer's weights. */
struct block {
    size_t layer, column, first, rows;
};

static void reverse(const struct backprop *backprop, struct block strip)
{
    const struct packed *weights = &backprop->network->layers[strip.layer].weights;
    const struct packed *reversed = &backprop->layers[strip.layer].reversed;
    size_t span = packed_span(weights, strip.column), panel = weights->kernels->panel;
    size_t end = MIN(strip.first + strip.rows, weights->rows - 1);
    for (size_t row = strip.first, count; row < end; row += count) {
        count = MIN(end - row, panel - row % panel);
        weights->kernels->transpose(
            packed_at(weights, row, strip.column), span, packed_at(reversed, strip.column, row),
            packed_span(reversed, row), count, MIN(span, reversed->rows - strip.column));
    }
}

/* The blocks are about equal in work, and several fall to each thread. */
static void plan_blocks(struct backprop *backprop)
{
    const struct network *network = backprop->network;
    size_t panel = network->layers[0].weights.kernels->panel;
    size_t tall = round_up(network->weights / (8 * backprop->threads * panel + 1) + 1, STRIP_ROWS);
    for (size_t l = 0; l < network->depth; l++) {
        const struct packed *weights = &network->layers[l].weights;
        size_t rows = round_up(divide_up(weights->rows, MAX(weights->rows / tall, 1)), STRIP_ROWS);
        for (size_t column = 0; column < weights->columns; column += panel) {
            for (size_t first = 0; first < weights->rows; first += rows) {
                struct block block = {l, column, first, MIN(rows, weights->rows - first)};
                backprop->blocks = grow(backprop->blocks, backprop->block_count, sizeof block);
                backprop->blocks[backprop->block_count++] = block;
                if (l > 0)
                    reverse(backprop, block);
            }
        }
    }
}

struct backprop *backprop_new(const struct lesson *lesson, struct network *network, size_t batch,
                              int optimizer)
{
    struct backprop *backprop = allocate(1, sizeof *backprop);
    *backprop = (struct backprop){lesson,
                                  backward_kernels(),
                                  network,
                                  optimizer,
                                  pass_new(network, batch, true),
                                  allocate(network->depth, sizeof *backprop->layers)};
    for (size_t l = 0; l < network->depth; l++) {
        const struct layer *layer = &network->layers[l];
        struct layer_work *work = &backprop->layers[l];
        work->deltas = allocate_aligned(batch, backprop->pass.levels[l + 1].step * sizeof(float));
        work->means = allocate_aligned(packed_size(&layer->weights), sizeof(float));
        if (optimizer != OPTIMIZER_SGD)
            work->squares = allocate_aligned(packed_size(&layer->weights), sizeof(float));
        if (l > 0)
            work->reversed = packed_new(layer->width, layer->inputs);
    }
    size_t useful = MIN(network->weights * batch / THREAD_WORK, batch / MIN_THREAD_ROWS);
    backprop->threads = MAX(MIN(pool_threads(), useful), 1);
    backprop->losses = allocate(batch, sizeof *backprop->losses);
    backprop->scratch = allocate(backprop->threads, sizeof *backprop->scratch);
    for (size_t i = 0; i < backprop->threads; i++)
        backprop->scratch[i] = allocate_aligned(
            MAX(encoder_scratch(&lesson->encoder), network_output(network)->weights.columns),
            sizeof(float));
    plan_blocks(backprop);
    return backprop;
}

void backprop_free(struct backprop *backprop)
{
    for (size_t l = 0; l < backprop->network->depth; l++) {
        free(backprop->layers[l].deltas);
        free(backprop->layers[l].reversed.values);
        free(backprop->layers[l].means);
        free(backprop->layers[l].squares);
    }
    for (size_t i = 0; i < backprop->threads; i++)
        free(backprop->scratch[i]);
    pass_free(&backprop->pass);
    free(backprop->scratch);
    free(backprop->layers);
    free(backprop->blocks);
    free(backprop->losses);
    free(backprop);
}

static float *deltas_of(const struct backprop *backprop, size_t layer, size_t row)
{
    return backprop->layers[layer].deltas + row * backprop->pass.levels[layer + 1].step;
}

static void pass_rows(void *context, size_t part)
{
    const struct backprop *backprop = context;
    const struct lesson *lesson = backprop->lesson;
    const struct pass *pass = &backprop->pass;
    size_t first = backprop->count * part / backprop->threads, last = backprop->network->depth - 1;
    size_t count = backprop->count * (part + 1) / backprop->threads - first;
    float *scratch = backprop->scratch[part];

    lesson_inputs(lesson, backprop->rows + first, count, pass, first, scratch);
    pass_forward(pass, first, count);
    for (size_t i = first; i < first + count; i++) {
        float weight = (float)lesson_weight(lesson, backprop->rows[i]);
        lesson_targets(lesson, backprop->rows[i], scratch);
        backprop->losses[i] =
            weight * backprop->kernels->judge(&lesson->criterion, pass_row(pass, last + 1, i),
                                              scratch, weight / (float)backprop->count,
                                              deltas_of(backprop, last, i));
    }
    for (size_t l = last; l > 0; l--) {
        const struct level *level = &pass->levels[l];
        packed_multiply(&backprop->layers[l].reversed, deltas_of(backprop, l, first),
                        pass->levels[l + 1].step, deltas_of(backprop, l - 1, first), level->step,
                        count);
        backprop->kernels->gate(deltas_of(backprop, l - 1, first),
                                level->slopes + first * level->step, count * level->step);
    }
}

static void update_strip(const struct backprop *backprop, struct block strip)
{
    const struct packed *weights = &backprop->network->layers[strip.layer].weights;
    const struct layer_work *work = &backprop->layers[strip.layer];
    const struct level *in = &backprop->pass.levels[strip.layer], *out = in + 1;
    size_t span = packed_span(weights, strip.column);
    size_t at = (size_t)(packed_at(weights, strip.first, strip.column) - weights->values);
    _Alignas(CACHE_LINE) float gradients[STRIP_ROWS * MATRIX_MAX_PANEL];
    struct product product = {in->values + strip.first,
                              1,
                              in->step,
                              work->deltas + strip.column,
                              out->step,
                              gradients,
                              span,
                              strip.rows,
                              backprop->count,
                              span};

    /* The next strip's inputs, and what the optimizer reads, come from afar meanwhile. */
    const float *states[] = {weights->values, work->means, work->squares};
    product.soon[0] = (struct soon){(uintptr_t)product.a + (2 * STRIP_ROWS - 1) * sizeof(float),
                                    in->step * sizeof(float)};
    for (size_t i = 0; i < COUNT(states) && states[i]; i++)
        product.soon[i + 1] =
            (struct soon){(uintptr_t)(states[i] + at), sizeof gradients / backprop->count};
    weights->kernels->multiply(&product);
    if (backprop->optimizer == OPTIMIZER_SGD)
        backprop->kernels->sgd(&backprop->update, gradients, weights->values + at, work->means + at,
                               strip.rows * span);
    else
        backprop->kernels->adam(&backprop->update, gradients, weights->values + at,
                                work->means + at, work->squares + at, strip.rows * span);
    if (strip.layer > 0)
        reverse(backprop, strip);
}

static void update_block(void *context, size_t index)
{
    const struct backprop *backprop = context;
    struct block strip = backprop->blocks[index];
    for (size_t end = strip.first + strip.rows; strip.first < end; strip.first += STRIP_ROWS) {
        strip.rows = MIN(STRIP_ROWS, end - strip.first);
        update_strip(backprop, strip);
    }
}

double backprop_step(struct backprop *backprop, const size_t *rows, size_t count,
                     struct update update)
{
    double loss = 0;
    backprop->rows = rows;
    backprop->count = count;
    backprop->update = update;
    pool_run(pass_rows, backprop, backprop->threads);
    pool_run_on(backprop->threads, update_block, backprop, backprop->block_count);
    for (size_t i = 0; i < count; i++)
        loss += backprop->losses[i];
    return loss;
}
