/* The objective is the mean loss + penalty / 2 * |weights|^2, in which biases do not count. Each
 * penalty starts from the weights of the one before, and is an epoch to the log. */
#include "fit/ridge.h"

#include "base/memory.h"
#include "base/random.h"
#include "fit/lbfgs.h"
#include "net/lookup.h"

#include <assert.h>
#include <stdlib.h>

#define FIRST_PENALTY 4000 /* over the rows */
#define PENALTY_FALL 4
#define MAX_CELLS 1e8          /* that the steps at one penalty should read */
#define MIN_SCALE_SQUARED 0.01 /* so that a weight of 0 can still grow */
#define MIN_GAIN 1e-3          /* of the training loss; with less, the penalty no longer matters */

enum { BATCH_ROWS = 40 * GEMM_TILE_ROWS, HISTORY_VALUES = 1 << 23 };

struct ridge {
    const struct problem *problem;
    size_t *places; /* of all examples */
    struct backprop backprop;
    float *scales;  /* a weight is its scale times the variable that is penalised */
    float *weights; /* room for those products */
    double penalty, loss;
};

/* The penalty is on the differences between knots. */
static void set_weights(const struct ridge *ridge, const float *variables)
{
    const struct network *network = ridge->problem->network;
    for (size_t i = 0; i < network->weights; i++)
        ridge->weights[i] = ridge->scales[i] * variables[i];
    layer_read(network->layers, network->parameters, ridge->weights);
    lookup_add_differences(network->layers);
}

static bool is_bias(const struct layer *layer, size_t weight)
{
    return weight < layer_dense_weights(layer) && weight % (layer->fan_in + 1) == layer->fan_in;
}

/* With a scale of sqrt |w|, the penalty (w / scale)^2 is |w|. The weights stay as they are. */
static void reweigh(const struct ridge *ridge, float *variables)
{
    const struct network *network = ridge->problem->network;
    double sizes = 1e-30, squares = 1e-60;
    for (size_t i = 0; i < network->weights; i++) {
        double size = is_bias(network->layers, i) ? 0 : fabsf(ridge->weights[i]);
        sizes += size;
        squares += size * size;
    }
    for (size_t i = 0; i < network->weights; i++) {
        if (is_bias(network->layers, i))
            continue;
        ridge->scales[i] =
            (float)sqrt(fabsf(ridge->weights[i]) / (squares / sizes) + MIN_SCALE_SQUARED);
        variables[i] = ridge->weights[i] / ridge->scales[i];
    }
}

static double evaluate(void *context, const float *variables, float *gradient)
{
    struct ridge *ridge = context;
    const struct network *network = ridge->problem->network;
    const struct layer *layer = network->layers;
    struct subset rows = ridge->problem->train_set->rows;
    float *sums = ridge->backprop.optimizer.means;
    double loss = 0, squares = 0;

    set_weights(ridge, variables);
    memset(sums, 0, network->size * sizeof *sums);
    for (size_t first = 0; first < rows.count; first += BATCH_ROWS) {
        struct batch batch =
            examples_batch(ridge->problem->train_set, ridge->places + first,
                           MIN(BATCH_ROWS, rows.count - first), 1 / (float)rows.count);
        loss += backprop_step(&ridge->backprop, &batch, (struct update){0});
    }
    layer_write(layer, sums, gradient);
    for (size_t i = 0; i < network->weights; i++) {
        if (is_bias(layer, i))
            continue;
        squares += (double)variables[i] * variables[i];
        gradient[i] = ridge->scales[i] * gradient[i] + (float)ridge->penalty * variables[i];
    }
    ridge->loss = loss / (double)rows.count;
    return ridge->loss + ridge->penalty / 2 * squares;
}

struct fit_result ridge_fit(const struct problem *problem)
{
    assert(!problem->bounds.low); /* L-BFGS cannot keep to them */
    const struct train_config *config = problem->config;
    struct network *network = problem->network;
    size_t row_work = network_work(network) / network->layers->width + 20;
    double cells = (double)problem->train_set->rows.count * (double)row_work;
    struct ridge ridge = {
        .problem = problem,
        .places = random_order(NULL, problem->train_set->rows.count),
        .backprop = backprop_new(network, BATCH_ROWS, OPTIMIZER_NONE),
        .scales = allocate(network->weights, sizeof(float)),
        .weights = allocate(network->weights, sizeof(float)),
        .penalty = FIRST_PENALTY / (double)problem->train_set->rows.count,
    };
    struct lbfgs lbfgs = {.size = network->weights,
                          .context = &ridge,
                          .evaluate = evaluate,
                          .history = MAX(MIN(HISTORY_VALUES / network->weights, 30), 3),
                          .max_steps = (size_t)fmax(fmin(MAX_CELLS / cells, 300), 10),
                          .tolerance = 1e-4};
    float *variables = allocate(network->weights, sizeof *variables);
    for (size_t i = 0; i < network->weights; i++)
        ridge.scales[i] = 1;
    struct best_epoch best = {0};
    double before = INFINITY;

    for (size_t epoch = 1; epoch <= config->epochs; epoch++) {
        if (config->reweighted && epoch > 1)
            reweigh(&ridge, variables);
        lbfgs_minimise(&lbfgs, variables);
        set_weights(&ridge, variables);
        problem_end_epoch(problem, epoch, ridge.loss, &best);
        train_log_advance(problem->log, 1 / (double)config->epochs);
        if (epoch - best.gain_epoch >= config->patience ||
            (epoch > 4 && before - ridge.loss < MIN_GAIN * ridge.loss))
            break;
        before = ridge.loss;
        ridge.penalty /= PENALTY_FALL;
    }
    struct fit_result result = {best.parameters ? FIT_OK : FIT_DIVERGED};
    network_restore(network, best.parameters);
    backprop_free(&ridge.backprop);
    free(ridge.places);
    free(ridge.scales);
    free(ridge.weights);
    free(variables);
    return result;
}
