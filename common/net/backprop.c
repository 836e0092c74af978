#include "net/backprop.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/progress.h"
#include "net/dense.h"
#include "net/lookup.h"
#include "net/sparse.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MIN_THREAD_WORK = 200000, /* weights times rows, for a thread to be worth its wait */
    MIN_THREAD_ROWS = 8,
    TASKS_PER_THREAD = 8,
};

enum { MIN_QUANTIZED_INPUTS = 256, MIN_QUANTIZED_WIDTH = 64, MIN_SAMPLED_WEIGHTS = 20000 };

enum { LARGE_BATCH = 48 };

/* Quantizing pays only if each input and each weight is used many times. Its error is far smaller
 * than a step of Adam. The other optimizers keep the exact product. The number of threads must have
 * no part in this choice, because the choice changes the model. */
static bool should_quantize(const struct layer *first, size_t rows, enum optimizer_id optimizer)
{
    return optimizer == OPTIMIZER_ADAM && first->fan_in >= MIN_QUANTIZED_INPUTS &&
           first->width >= MIN_QUANTIZED_WIDTH && rows >= LARGE_BATCH;
}

/* Sampling pays only if the products cost much more than a copy of their inputs. An input with an
 * embedding may be in very few rows, and then each of those rows counts. */
static bool should_sample(const struct network *network, size_t rows, enum optimizer_id optimizer)
{
    return optimizer == OPTIMIZER_ADAM && network->depth > 1 && rows >= LARGE_BATCH &&
           network->weights >= MIN_SAMPLED_WEIGHTS &&
           layer_inputs(network->layers) == network->layers->fan_in;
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

struct backprop backprop_new(struct network *network, size_t rows, enum optimizer_id optimizer)
{
    size_t useful = MIN(network_work(network) * rows / MIN_THREAD_WORK, rows / MIN_THREAD_ROWS);
    struct backprop backprop = {
        .pass = pass_new(network, rows, true),
        .optimizer = optimizer_new(optimizer, network->parameters, network->size),
        .layers = allocate(network->depth, sizeof *backprop.layers),
        .useful_threads = MAX(useful, 1),
        .losses = allocate(rows, sizeof *backprop.losses),
    };
    if (should_quantize(network->layers, rows, optimizer))
        backprop.pass.levels->multiply = product_quantized;
    if (should_sample(network, rows, optimizer)) {
        backprop.sampler = sampler_new(rows, network_output(network)->width);
        backprop.sample = pass_new(network, rows, true);
    }
    const struct pass *backward = backprop.sampler ? &backprop.sample : &backprop.pass;
    for (size_t l = 0; l < network->depth; l++) {
        const struct layer *layer = &network->layers[l];
        struct layer_state *state = &backprop.layers[l];
        size_t stride = backward->levels[l + 1].dense.stride;
        state->input = backward->levels[l];
        state->slopes = backward->slopes[l + 1];
        state->deltas =
            (struct matrix_view){allocate_aligned(rows, stride * sizeof(float)), stride};
        dense_prepare(layer, state);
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
    for (size_t i = 0; backprop->owners && i < backprop->pace.most; i++)
        owner_free(&backprop->owners[i]);
    free(backprop->owners);
    free(backprop->layers->lookup_gradients);
    sparse_state_free(backprop->layers->sparse);
    pass_free(&backprop->pass);
    if (backprop->sampler)
        pass_free(&backprop->sample);
    sampler_free(backprop->sampler);
    free(backprop->optimizer.means);
    free(backprop->optimizer.squares);
    free(backprop->layers);
    free(backprop->losses);
}

/* Divides the work for so many threads. Their number can rise once, when other networks finish. */
static void share_out(struct backprop *backprop, size_t threads)
{
    const struct network *network = backprop->pass.network;
    assert(backprop->pace.most <= 1);
    backprop->pace = (struct pace){.most = threads};
    backprop->tasks = 0;
    for (size_t l = 0; l < network->depth; l++) {
        dense_divide(&network->layers[l], &backprop->layers[l],
                     network_work(network) / TASKS_PER_THREAD / threads);
        backprop->tasks += backprop->layers[l].tasks;
    }
    if (!owners_pay(network, backprop->pass.rows, threads))
        return;
    backprop->owners = allocate_aligned(threads, sizeof *backprop->owners);
    for (size_t i = 0; i < threads; i++)
        backprop->owners[i] = owner_new(&backprop->pass, backprop->layers, i, threads);
}

static bool owns_neurons(const struct backprop *backprop)
{
    return backprop->owners && backprop->threads > 1;
}

/* The first layer that has no owners. */
static size_t first_shared(const struct backprop *backprop)
{
    return owns_neurons(backprop) ? 1 : 0;
}

static size_t backward_rows(const struct backprop *backprop)
{
    return backprop->sampler ? backprop->sampler->count : backprop->batch->rows;
}

/* A thread's share of so many rows. The block has no columns yet. */
static struct block own_rows(const struct backprop *backprop, size_t thread, size_t rows)
{
    size_t first = rows * thread / backprop->threads;
    return (struct block){first, rows * (thread + 1) / backprop->threads - first};
}

/* From these rows' inputs to their losses, and to the deltas of the last layer. */
static void go_forward(const struct backprop *backprop, struct block own, struct matrix_view deltas)
{
    const struct batch *batch = backprop->batch;
    const struct pass *pass = &backprop->pass;
    struct matrix_view logits = pass->levels[pass->network->depth].dense;
    if (!owns_neurons(backprop))
        batch->inputs(batch, pass->levels, own.top, own.rows);
    pass_continue(pass, first_shared(backprop), own.top, own.rows);
    batch->loss_grad(batch, own.top, own.rows, matrix_from(logits, own.top),
                     matrix_from(deltas, own.top), backprop->losses + own.top);
}

/* From the deltas of the last layer to those of the other layers that have no owners. */
static void go_backward(const struct backprop *backprop, struct block own)
{
    const struct network *network = backprop->pass.network;
    for (size_t l = network->depth - 1; l-- > first_shared(backprop);) {
        own.columns = network->layers[l].weights.columns;
        dense_propagate(&backprop->layers[l], &backprop->layers[l + 1], own, &backprop->optimizer);
    }
}

static struct matrix_view last_deltas(const struct backprop *backprop)
{
    return backprop->layers[backprop->pass.network->depth - 1].deltas;
}

static void pass_rows(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    struct block own = own_rows(backprop, thread, backprop->batch->rows);
    go_forward(backprop, own, last_deltas(backprop));
    go_backward(backprop, own);
}

static void draw_sample(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    struct block own = own_rows(backprop, thread, backprop->batch->rows);
    go_forward(backprop, own, backprop->sampler->deltas);
    sampler_draw(backprop->sampler, backprop->pass.key, own.top, own.rows);
}

/* Owners have their own copies of the first two levels. */
static void pass_sample_back(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    const struct network *network = backprop->pass.network;
    struct block own = own_rows(backprop, thread, backprop->sampler->count);
    for (size_t level = owns_neurons(backprop) ? 2 : 0; level < network->depth; level++) {
        own.columns = network->layers[level].weights.rows;
        sampler_copy(backprop->sampler, &backprop->pass, &backprop->sample, level, own);
    }
    sampler_copy_deltas(backprop->sampler, last_deltas(backprop), own.top, own.rows);
    go_backward(backprop, own);
}

static void update_task(const struct backprop *backprop, size_t task)
{
    const struct layer *layer = backprop->pass.network->layers;
    struct layer_state *state = backprop->layers;
    for (; task >= state->tasks; layer++, state++)
        task -= state->tasks;
    dense_update(layer, state, dense_task(layer, state, task), backward_rows(backprop),
                 &backprop->optimizer);
}

/* Each embedding is a task. They come first, since they may be the longest. */
static void update_any_task(void *context, size_t task)
{
    const struct backprop *backprop = context;
    const struct layer *first = backprop->pass.network->layers;
    if (task >= EMBEDDINGS)
        update_task(backprop, task - EMBEDDINGS);
    else if (first->embeddings[task].inputs && !(task == SPARSE && backprop->sparse_waits))
        (task == LOOKUPS ? lookup_update : sparse_update)(
            first, backprop->layers, backprop->batch->rows, &backprop->optimizer);
}

static void forward_own_neurons(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    const struct batch *batch = backprop->batch;
    struct owner *owner = &backprop->owners[thread];
    batch->inputs(batch, owner->pass.levels, 0, batch->rows);
    owner_forward(owner, &backprop->pass, batch->rows);
}

static void update_own_neurons(void *context, size_t thread)
{
    const struct backprop *backprop = context;
    const struct owner *owner = &backprop->owners[thread];
    if (backprop->sampler)
        owner_keep_sample(owner, backprop->sampler);
    owner_update(owner, backprop->layers, backward_rows(backprop), &backprop->optimizer);
}

double backprop_step(struct backprop *backprop, const struct batch *batch, struct update update)
{
    size_t most = MIN(pool_free_threads(), backprop->useful_threads);
    if (most > backprop->pace.most)
        share_out(backprop, most);
    double loss = 0, start = progress_seconds();
    size_t threads = backprop->threads = pace_threads(&backprop->pace);
    backprop->batch = batch;
    backprop->optimizer.update = update;
    if (owns_neurons(backprop))
        pool_run(forward_own_neurons, backprop, threads);
    pool_run(backprop->sampler ? draw_sample : pass_rows, backprop, threads);
    if (backprop->sampler) {
        sampler_list(backprop->sampler, batch->rows);
        pool_run(pass_sample_back, backprop, threads);
    }
    if (owns_neurons(backprop))
        pool_run(update_own_neurons, backprop, threads);
    else
        pool_run_on(threads, update_any_task, backprop, EMBEDDINGS + backprop->tasks);
    pace_record(&backprop->pace, (progress_seconds() - start) / (double)batch->rows);
    for (size_t row = 0; row < batch->rows; row++)
        loss += backprop->losses[row];
    return loss;
}
