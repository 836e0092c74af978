#include "fit/descent.h"

#include "base/memory.h"
#include "base/random.h"
#include "net/lookup.h"

#include <stdlib.h>

#define FALL_SHARE 0.95   /* of the steps, over which the rate falls */
#define LASSO_WARM_UP 200 /* steps, in which useful inputs can outgrow the lasso */
#define ADAM_BETA2 0.99

/* Under `averaged`, every so many steps the first layer shrinks, and the weights join a running
 * mean that looks back over about 1 / AVERAGE_SPAN of the steps so far. That is rarer where a step
 * touches few of the weights. */
enum { AVERAGE_STEPS = 4, AVERAGE_SPAN = 6 };

struct descent {
    const struct train_config *config;
    struct network *network, *average; /* `average` is NULL unless that is asked for */
    const struct examples *examples;
    size_t *order; /* the places of all examples; a step takes a stretch of them */
    struct backprop backprop;
    struct train_log *log;
    struct random random;
    size_t rows, batches, average_steps;
    double step, steps, rate;
    double beta1_power, beta2_power; /* beta^step, for Adam's bias correction */
};

/* The rate rises from 0, and then falls back to it. */
static struct update next_update(struct descent *descent)
{
    const struct train_config *config = descent->config;
    double warm_up = config->warm_up_steps + config->warm_up_share * descent->steps;
    double rise = (descent->step + 1) / (warm_up + 1), correction = 1;
    double fall = (descent->steps - descent->step) / (FALL_SHARE * descent->steps);
    descent->rate = config->rate * MIN(MIN(rise, fall), 1);
    descent->step++;
    if (config->optimizer != OPTIMIZER_SGD) {
        descent->beta1_power *= descent->beta1_power > 1e-30 ? config->momentum : 0;
        descent->beta2_power *= descent->beta2_power > 1e-30 ? ADAM_BETA2 : 0;
        correction = sqrt(1 - descent->beta2_power) / (1 - descent->beta1_power);
    }
    return (struct update){.rate = (float)(descent->rate * correction),
                           .decay = (float)(1 - descent->rate * config->decay),
                           .beta1 = (float)config->momentum,
                           .beta2 = (float)ADAM_BETA2};
}

static void shrink_and_average(const struct descent *descent, double steps)
{
    const struct network *network = descent->network;
    double share = AVERAGE_SPAN * steps / (descent->step + AVERAGE_SPAN * steps);
    float amount = (float)(steps * descent->rate * descent->config->lasso *
                           MIN(descent->step / LASSO_WARM_UP, 1));
    if (descent->config->lasso > 0) {
        packed_shrink_rows(&network->layers->weights, network->layers->fan_in, amount);
        lookup_shrink(network->layers, amount);
    }
    descent->backprop.optimizer.kernels->average(descent->average->parameters, network->parameters,
                                                 (float)share, network->size);
}

/* The batches are even in size, so that no last few rows weigh as much as a full one. */
static double run_epoch(struct descent *descent)
{
    double loss = 0;
    if (!descent->config->in_order)
        random_shuffle(&descent->random, descent->order, descent->rows);
    for (size_t batch = 0, first = 0; batch < descent->batches && isfinite(loss); batch++) {
        size_t count =
            descent->rows / descent->batches + (batch < descent->rows % descent->batches);
        descent->backprop.pass.key = random_next(&descent->random);
        struct batch rows =
            examples_batch(descent->examples, descent->order + first, count, 1 / (float)count);
        loss += backprop_step(&descent->backprop, &rows, next_update(descent));
        first += count;
        if (descent->average &&
            ((batch + 1) % descent->average_steps == 0 || first == descent->rows))
            shrink_and_average(descent, (double)(batch % descent->average_steps + 1));
        train_log_advance(descent->log, 1 / descent->steps);
    }
    return loss / (double)descent->rows;
}

static struct descent start_descent(const struct problem *problem, struct network *network)
{
    const struct train_config *config = problem->config;
    struct subset rows = problem->train_set->rows;
    size_t batches = divide_up(rows.count, config->batch);
    struct descent descent = {
        .config = config,
        .network = network,
        .average = config->averaged ? problem->network : NULL,
        .examples = problem->train_set,
        .order = random_order(NULL, rows.count),
        .backprop = backprop_new(network, divide_up(rows.count, batches), config->optimizer),
        .log = problem->log,
        .random = random_start(problem->seed, 0),
        .rows = rows.count,
        .batches = batches,
        .average_steps =
            MAX(AVERAGE_STEPS, 32 * network->weights / network_work(network) / config->batch),
        .steps = (double)batches * (double)config->epochs,
        .beta1_power = 1,
        .beta2_power = 1,
    };
    descent.backprop.optimizer.bounds = problem->bounds;
    descent.backprop.pass.dropout = (float)config->dropout;
    return descent;
}

/* A long run of gains earns a longer wait for the next. */
static bool has_stalled(const struct train_config *config, size_t epoch, size_t best_epoch)
{
    size_t patience = config->patience + (size_t)((double)best_epoch * config->patience_growth);
    return config->patience && epoch - best_epoch >= patience;
}

struct fit_result descent_fit(const struct problem *problem)
{
    const struct train_config *config = problem->config;
    struct network *network = problem->network;
    struct network moving = config->averaged ? network_copy(network) : (struct network){0};
    struct descent descent = start_descent(problem, config->averaged ? &moving : network);
    struct fit_result result = {FIT_OK};
    struct best_epoch best = {0};
    if (config->start_counts)
        problem_end_epoch(problem, 0, NAN, &best);
    bool *waits = &descent.backprop.sparse_waits;
    size_t sparse = network->layers->embeddings[SPARSE].inputs;
    *waits = config->sparse_wait > 0 && sparse && sparse < layer_inputs(network->layers);
    for (size_t epoch = 1, waited = 0; epoch <= config->epochs; epoch++) {
        double loss = run_epoch(&descent);
        if (!isfinite(loss) || !isfinite(problem_end_epoch(problem, epoch, loss, &best)))
            result.status = FIT_DIVERGED;
        bool stalled = has_stalled(config, epoch, MAX(best.gain_epoch, *waits ? 0 : waited));
        if (result.status == FIT_DIVERGED || (stalled && !*waits))
            break;
        waited = *waits ? epoch : waited;
        *waits &= !stalled && (double)epoch < config->sparse_wait * (double)config->epochs;
    }
    network_restore(network, best.parameters);
    backprop_free(&descent.backprop);
    free(descent.order);
    network_free(&moving);
    return result;
}
