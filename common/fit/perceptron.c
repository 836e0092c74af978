#include "base/memory.h"
#include "base/random.h"
#include "fit/fit.h"

#include <math.h>
#include <stdlib.h>

struct perceptrons {
    const struct examples *examples;
    const struct layer *layer;
    struct pass pass;
    float *targets, *steps; /* of each neuron */
    double rate;
    struct train_log *log;
};

/* weights[fan_in + 1][width] += inputs' * steps */
static void add_inputs(const struct perceptrons *perceptrons)
{
    const struct packed *weights = &perceptrons->layer->weights;
    for (size_t column = 0; column < weights->columns; column += weights->panel) {
        size_t width = packed_stride(weights, column);
        weights->kernels->multiply(&(struct gemm){.a = pass_row(&perceptrons->pass, 0, 0),
                                                  .a_row_stride = 1,
                                                  .a_depth_stride = 1,
                                                  .b = perceptrons->steps + column,
                                                  .b_stride = width,
                                                  .c = packed_at(weights, 0, column),
                                                  .c_stride = width,
                                                  .rows = weights->rows,
                                                  .depth = 1,
                                                  .width = width,
                                                  .add = true});
    }
    const struct sparse_row *sparse = perceptrons->pass.levels->sparse[SPARSE];
    for (size_t i = 0; sparse && i < sparse->count; i++) {
        float *row = layer_embedding_row(perceptrons->layer, SPARSE, sparse->entries[i].index);
        for (size_t n = 0; n < perceptrons->layer->width; n++)
            row[n] += sparse->entries[i].value * perceptrons->steps[n];
    }
}

/* A neuron whose output is too low gains the inputs, and one whose output is too high loses them.
 * Returns whether any was wrong. */
static bool learn_row(const struct perceptrons *perceptrons, size_t place)
{
    const struct examples *examples = perceptrons->examples;
    const struct head *head = examples->head;
    float step = (float)(perceptrons->rate * examples->answers.weights[place]);
    float *targets = perceptrons->targets;
    bool wrong = false;

    examples_encode(examples, &place, 1, &perceptrons->pass, 0);
    pass_forward(&perceptrons->pass, 0, 1);
    head->kind->encode(head, (struct objective){LOSS_SQUARED}, examples->answers.targets[place],
                       targets, 1);
    for (size_t n = 0; n < head->width; n++) {
        double miss = targets[n] - head->activation->value(pass_logits(&perceptrons->pass, 0)[n]);
        perceptrons->steps[n] = miss == 0 ? 0 : miss > 0 ? step : -step;
        wrong |= miss != 0;
    }
    if (wrong)
        add_inputs(perceptrons);
    for (size_t n = 0; n < head->width && perceptrons->log->trace; n++)
        train_log_step(perceptrons->log, examples->rows.rows[place], perceptrons->layer, n,
                       pass_logits(&perceptrons->pass, 0)[n], targets[n]);
    return wrong;
}

struct fit_result perceptron_fit(const struct problem *problem)
{
    struct examples *examples = problem->train_set;
    size_t room = round_up(examples->head->width, GEMM_PAD);
    const struct train_config *config = problem->config;
    struct network *network = problem->network;
    struct perceptrons perceptrons = {.examples = examples,
                                      .layer = network->layers,
                                      .pass = pass_new(network, 1, false),
                                      .targets = allocate(room, sizeof(float)),
                                      .steps = allocate(room, sizeof(float)),
                                      .rate = config->rate,
                                      .log = problem->log};
    size_t count = examples->rows.count, mistakes = 1;
    size_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    struct random random = random_start(problem->seed, 0);
    struct fit_result result = {.error = INFINITY};
    float *pocket = NULL;

    for (size_t epoch = 1; epoch <= config->epochs && mistakes; epoch++) {
        if (!config->in_order)
            random_shuffle(&random, order, count);
        mistakes = 0;
        for (size_t i = 0; i < count; i++)
            mistakes += learn_row(&perceptrons, order[i]);
        examples_answer(examples, network);
        double error = examples_error(examples);
        if (error <= result.error) {
            result.error = error;
            network_save(network, &pocket);
        }
        train_log_advance(problem->log, 1 / (double)config->epochs);
        train_log_epoch(problem->log, (double)mistakes / (double)count, NULL, config->objective);
    }
    network_restore(network, pocket);
    result.status = mistakes ? FIT_NOT_SEPARATED : FIT_OK;
    pass_free(&perceptrons.pass);
    free(perceptrons.targets);
    free(perceptrons.steps);
    free(order);
    return result;
}
