#include "fit/perceptron.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

struct perceptrons {
    const struct examples *examples;
    const struct layer *layer;
    struct bounds bounds;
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
static bool find_steps(const struct perceptrons *perceptrons, const struct head *head, size_t place)
{
    const struct loss_input *input = &perceptrons->examples->loss_input;
    size_t cell = head_cell(head, input, place), first = head->target * head->width;
    float step = (float)(perceptrons->rate * input->weights[cell]);
    bool known = !isnan(input->targets[cell]), wrong = false;
    if (known)
        head->ops->encode(head, input->targets[cell], perceptrons->targets + first, 1);
    for (size_t n = first; n < first + head->width; n++) {
        double output = head->activation->value(pass_logits(&perceptrons->pass, 0)[n]);
        perceptrons->targets[n] = known ? perceptrons->targets[n] : (float)output;
        double miss = perceptrons->targets[n] - output;
        perceptrons->steps[n] = miss == 0 ? 0 : miss > 0 ? step : -step;
        wrong |= miss != 0;
    }
    return wrong;
}

/* Returns whether any neuron was wrong. */
static bool learn_row(const struct perceptrons *perceptrons, size_t place)
{
    const struct examples *examples = perceptrons->examples;
    bool wrong = false;
    examples_encode(examples, &place, 1, perceptrons->pass.levels, 0);
    pass_forward(&perceptrons->pass, 0, 1);
    for (size_t t = 0; t < examples->committee->head_count; t++)
        wrong |= find_steps(perceptrons, &examples->committee->heads[t], place);
    if (wrong) {
        add_inputs(perceptrons);
        bounds_apply(&perceptrons->bounds, perceptrons->layer->weights.values, 0,
                     perceptrons->layer->size);
    }
    for (size_t n = 0; n < perceptrons->layer->width && perceptrons->log->trace; n++)
        train_log_step(perceptrons->log, examples->rows.rows[place], perceptrons->layer, n,
                       pass_logits(&perceptrons->pass, 0)[n], perceptrons->targets[n]);
    return wrong;
}

struct fit_result perceptron_fit(const struct problem *problem)
{
    struct examples *examples = problem->train_set;
    size_t room = round_up(committee_outputs(examples->committee), GEMM_PAD);
    const struct train_config *config = problem->config;
    struct network *network = problem->network;
    struct perceptrons perceptrons = {.examples = examples,
                                      .layer = network->layers,
                                      .bounds = problem->bounds,
                                      .pass = pass_new(network, 1, false),
                                      .targets = allocate(room, sizeof(float)),
                                      .steps = allocate(room, sizeof(float)),
                                      .rate = config->rate,
                                      .log = problem->log};
    size_t count = examples->rows.count, mistakes = 1;
    size_t *order = random_order(NULL, count);
    struct random random = random_start(problem->seed, 0);
    struct fit_result result = {.error = INFINITY};
    float *pocket = NULL;

    for (size_t epoch = 1; epoch <= config->epochs && mistakes; epoch++) {
        if (!config->in_order)
            random_shuffle(&random, order, count);
        mistakes = 0;
        for (size_t i = 0; i < count; i++)
            mistakes += learn_row(&perceptrons, order[i]);
        examples_forward(examples, network);
        double error = examples_error(examples);
        if (error <= result.error) {
            result.error = error;
            network_save(network, &pocket);
        }
        train_log_advance(problem->log, 1 / (double)config->epochs);
        train_log_epoch(problem->log, (double)mistakes / (double)count, NULL);
    }
    network_restore(network, pocket);
    result.status = mistakes ? FIT_NOT_SEPARATED : FIT_OK;
    pass_free(&perceptrons.pass);
    free(perceptrons.targets);
    free(perceptrons.steps);
    free(order);
    return result;
}
