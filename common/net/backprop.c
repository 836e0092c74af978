#include "net/backprop.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/progress.h"
#include "net/dense.h"
#include "net/lookup.h"
#include "net/sparse.h"

#include <stdlib.h>

enum {
    MIN_THREAD_WORK = 200000, /* weights times rows, for a thread to be worth its wait */
    MIN_THREAD_ROWS = 8,
    TASKS_PER_THREAD = 8,
};

/* The inputs then pass between the cores instead of the weights. That pays if they are fewer. */
static bool should_own_neurons(const struct layer *first, size_t rows, size_t threads)
{
    return threads > 1 && layer_inputs(first) == first->fan_in && first->fan_in > 2 * rows &&
           first->width >= rows && packed_panels(&first->weights) % threads == 0;
}

static struct optimizer optimizer_new(enum optimizer_id id, float *parameters, size_t count)
{
    return (struct optimizer){
        .id = id,
        .kernels = backward_kernels(),
        .parameters = parameters,
        .means = allocate_aligned(count, sizeof(float)),
        .squares = id == OPTIMIZER_ADAM ? allocate_aligned(count, sizeof(float)) : NULL,
    };
}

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
    backprop.pace.most = backprop.threads;
    backprop.owns_neurons = should_own_neurons(network->layers, rows, backprop.threads);
    for (size_t l = 0; l < network->depth; l++) {
        const struct layer *layer = &network->layers[l];
        struct layer_state *state = &backprop.layers[l];
        size_t stride = backprop.pass.levels[l + 1].dense.stride;
        state->input = backprop.pass.levels[l];
        state->deltas =
            (struct matrix_view){allocate_aligned(rows, stride * sizeof(float)), stride};
        dense_prepare(layer, state, network_work(network) / TASKS_PER_THREAD / backprop.threads);
        backprop.tasks += state->tasks;
    }
    const struct embedding *lookups = &network->layers->embeddings[LOOKUPS];
    backprop.layers->lookup_gradients =
        allocate_aligned(lookups->inputs * lookups->stride, sizeof(float));
    backprop.layers->sparse = sparse_state_new(network->layers);
    return backprop;
}

void backprop_free(struct backprop *backprop)
{
    for (size_t l = 0; l < backprop->pass.network->depth; l++) {
        free(backprop->layers[l].deltas.values);
        free(backprop->layers[l].transposed.values);
    }
    free(backprop->layers->lookup_gradients);
    sparse_state_free(backprop->layers->sparse);
    pass_free(&backprop->pass);
    free(backprop->optimizer.means);
    free(backprop->optimizer.squares);
    free(backprop->layers);
    free(backprop->losses);
}

static size_t first_row(const struct backprop *backprop, size_t thread)
{
    return backprop->batch->rows * thread / backprop->threads;
}

static void fill_rows(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    const struct pass *pass = &backprop->pass;
    size_t first = first_row(backprop, thread), end = first_row(backprop, thread + 1);
    backprop->batch->inputs(backprop->batch, pass, first, end - first);
    for (size_t row = first; row < end; row++)
        pass_row(pass, 0, row)[pass->network->layers->fan_in] = 1;
}

static void forward_panel(void *context, size_t panel)
{
    const struct backprop *backprop = context;
    const struct pass *pass = &backprop->pass;
    struct matrix_view in = pass->levels[0].dense, out = pass->levels[1].dense;
    packed_multiply_panel(&pass->network->layers->weights, panel, in.values, in.stride, out.values,
                          out.stride, backprop->batch->rows);
}

static void pass_rows(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    const struct batch *batch = backprop->batch;
    const struct pass *pass = &backprop->pass;
    size_t first = first_row(backprop, thread), rows = first_row(backprop, thread + 1) - first;
    size_t last = pass->network->depth - 1;

    if (backprop->owns_neurons) {
        pass_continue(pass, first, rows);
    } else {
        batch->inputs(batch, pass, first, rows);
        pass_forward(pass, first, rows);
    }
    batch->loss_grad(batch, first, rows, matrix_from(pass->levels[last + 1].dense, first),
                     matrix_from(backprop->layers[last].deltas, first), backprop->losses + first);
    for (size_t l = last; l > 0; l--) {
        struct matrix_view deltas = backprop->layers[l - 1].deltas;
        const struct layer_state *state = &backprop->layers[l];
        packed_multiply(&state->transposed, matrix_row(state->deltas, first), state->deltas.stride,
                        matrix_row(deltas, first), deltas.stride, rows,
                        pass->levels[l + 1].rectified);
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
    dense_update(layer, state, task, backprop->batch->rows, &backprop->optimizer);
}

static void update_later_task(void *context, size_t task)
{
    const struct backprop *backprop = context;
    update_task(context, backprop->layers->tasks + task);
}

/* Each embedding is a task. They come first, since they may be the longest. */
static void update_any_task(void *context, size_t task)
{
    const struct backprop *backprop = context;
    const struct layer *first = backprop->pass.network->layers;
    if (task >= EMBEDDINGS)
        update_task(context, task - EMBEDDINGS);
    else if (first->embeddings[task].inputs && !(task == SPARSE && backprop->sparse_waits))
        (task == LOOKUPS ? lookup_update : sparse_update)(
            first, backprop->layers, backprop->batch->rows, &backprop->optimizer);
}

double backprop_step(struct backprop *backprop, const struct batch *batch, struct update update)
{
    double loss = 0, start = progress_seconds();
    backprop->threads = pace_threads(&backprop->pace);
    backprop->batch = batch;
    backprop->optimizer.update = update;
    size_t threads = backprop->threads, first_tasks = backprop->layers->tasks;
    if (backprop->owns_neurons) {
        pool_run(fill_rows, backprop, threads);
        pool_run_on(threads, forward_panel, backprop,
                    packed_panels(&backprop->pass.network->layers->weights));
        pool_run(pass_rows, backprop, threads);
        pool_run_on(threads, update_task, backprop, first_tasks);
        pool_run_on(threads, update_later_task, backprop, backprop->tasks - first_tasks);
    } else {
        pool_run(pass_rows, backprop, threads);
        pool_run_on(threads, update_any_task, backprop, EMBEDDINGS + backprop->tasks);
    }
    pace_record(&backprop->pace, (progress_seconds() - start) / (double)batch->rows);
    for (size_t row = 0; row < batch->rows; row++)
        loss += backprop->losses[row];
    return loss;
}
