#include "net/backprop.h"

#include "base/memory.h"
#include "base/pool.h"

#include <stdlib.h>

enum {
    MIN_THREAD_WORK = 200000, /* weights times rows, for a thread to be worth its wait */
    MIN_THREAD_ROWS = 8,
    TASKS_PER_THREAD = 8,
};

struct backprop backprop_new(struct network *network, size_t rows, enum optimizer_id optimizer,
                             size_t threads)
{
    size_t useful = MIN(network_work(network) * rows / MIN_THREAD_WORK, rows / MIN_THREAD_ROWS);
    struct backprop backprop = {
        .pass = pass_new(network, rows, true),
        .optimizer = optimizer_new(optimizer, network->parameters, network->size),
        .layers = allocate(network->depth, sizeof *backprop.layers),
        .threads = MAX(MIN(threads, useful), 1),
        .losses = allocate(rows, sizeof *backprop.losses),
    };
    for (size_t l = 0; l < network->depth; l++) {
        const struct layer *layer = &network->layers[l];
        struct layer_state *state = &backprop.layers[l];
        size_t stride = backprop.pass.levels[l + 1].dense.stride;
        state->input = backprop.pass.levels[l];
        state->deltas =
            (struct matrix_view){allocate_aligned(rows, stride * sizeof(float)), stride};
        layer->kind->prepare(layer, state,
                             network_work(network) / TASKS_PER_THREAD / backprop.threads);
        backprop.tasks += state->tasks;
    }
    return backprop;
}

void backprop_free(struct backprop *backprop)
{
    for (size_t l = 0; l < backprop->pass.network->depth; l++) {
        free(backprop->layers[l].deltas.values);
        backprop->pass.network->layers[l].kind->release(&backprop->layers[l]);
    }
    pass_free(&backprop->pass);
    optimizer_free(&backprop->optimizer);
    free(backprop->layers);
    free(backprop->losses);
}

static void pass_rows(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    const struct batch *batch = backprop->batch;
    const struct pass *pass = &backprop->pass;
    size_t first = batch->rows * thread / backprop->threads, last = pass->network->depth - 1;
    size_t rows = batch->rows * (thread + 1) / backprop->threads - first;

    batch->inputs(batch, thread, pass, first, rows);
    pass_forward(pass, first, rows);
    for (size_t row = first; row < first + rows; row++)
        backprop->losses[row] = batch->loss_grad(batch, thread, row, pass_logits(pass, row),
                                                 matrix_row(backprop->layers[last].deltas, row));
    for (size_t l = last; l > 0; l--) {
        struct matrix_view deltas = backprop->layers[l - 1].deltas;
        pass->network->layers[l].kind->backward(&backprop->layers[l], first, rows, deltas);
        backprop->optimizer.kernels->activate_backward(matrix_row(deltas, first),
                                                       pass->slopes[l] + first * deltas.stride,
                                                       rows * deltas.stride);
    }
}

static void update_task(void *context, size_t task)
{
    const struct backprop *backprop = context;
    const struct layer *layer = backprop->pass.network->layers;
    struct layer_state *state = backprop->layers;
    for (; task >= state->tasks; layer++, state++)
        task -= state->tasks;
    layer->kind->update(layer, state, task, backprop->batch->rows, &backprop->optimizer);
}

double backprop_step(struct backprop *backprop, const struct batch *batch, struct update update)
{
    double loss = 0;
    backprop->batch = batch;
    backprop->optimizer.update = update;
    pool_run(pass_rows, backprop, backprop->threads);
    pool_run_on(backprop->threads, update_task, backprop, backprop->tasks);
    for (size_t row = 0; row < batch->rows; row++)
        loss += backprop->losses[row];
    return loss;
}
