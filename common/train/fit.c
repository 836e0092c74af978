#include "train/fit.h"

#include "base/memory.h"
#include "base/random.h"
#include "train/perceptron.h"

#include <stdlib.h>

#define WARM_UP 0.05 /* the share of the steps over which the rate rises */
#define ADAM_BETA2 0.99

struct descent {
    const struct train_config *config;
    struct trainer trainer;
    struct train_log *log;
    struct random random;
    size_t *order, rows, batches;
    double step, steps;
    double beta1_power, beta2_power; /* beta^step, for Adam's bias correction */
};

/* The rate rises from 0, and then falls back to it. */
static struct update next_update(struct descent *descent)
{
    const struct train_config *config = descent->config;
    double rise = (descent->step + 1) / (WARM_UP * descent->steps + 1);
    double fall = (descent->steps - descent->step) / ((1 - WARM_UP) * descent->steps);
    double rate = config->rate * MIN(MIN(rise, fall), 1), correction = 1;
    descent->step++;
    if (config->optimizer != OPTIMIZER_SGD) {
        descent->beta1_power *= descent->beta1_power > 1e-30 ? config->momentum : 0;
        descent->beta2_power *= descent->beta2_power > 1e-30 ? ADAM_BETA2 : 0;
        correction = sqrt(1 - descent->beta2_power) / (1 - descent->beta1_power);
    }
    return (struct update){.rate = (float)(rate * correction),
                           .decay = (float)(1 - rate * config->decay),
                           .beta1 = (float)config->momentum,
                           .beta2 = (float)ADAM_BETA2};
}

/* The batches are even in size, so that no last few rows weigh as much as a full one. */
static double run_epoch(struct descent *descent)
{
    double loss = 0;
    random_shuffle(&descent->random, descent->order, descent->rows);
    for (size_t batch = 0, first = 0; batch < descent->batches && isfinite(loss); batch++) {
        size_t count =
            descent->rows / descent->batches + (batch < descent->rows % descent->batches);
        descent->trainer.backprop.pass.key = random_next(&descent->random);
        loss +=
            trainer_step(&descent->trainer, descent->order + first, count, next_update(descent));
        train_log_progress(descent->log, (double)batch / (double)descent->batches);
        first += count;
    }
    return loss / (double)descent->rows;
}

static struct descent start_descent(const struct examples *train_set, struct network *network,
                                    const struct train_config *config, struct train_log *log)
{
    size_t rows = train_set->rows.count, batches = divide_up(rows, (size_t)config->batch);
    struct descent descent = {
        .config = config,
        .trainer = trainer_new(train_set, network, divide_up(rows, batches),
                               config->optimizer == OPTIMIZER_SGD ? OPTIMIZER_SGD : OPTIMIZER_ADAM),
        .log = log,
        .random = random_start((uint64_t)config->seed, 0),
        .order = duplicate(train_set->rows.rows, rows, sizeof *descent.order),
        .rows = rows,
        .batches = batches,
        .steps = (double)batches * (double)config->epochs,
        .beta1_power = 1,
        .beta2_power = 1,
    };
    descent.trainer.backprop.pass.dropout = (float)config->dropout;
    return descent;
}

/* `validation` may be NULL. */
static struct fit_result descend(const struct examples *train_set, struct network *network,
                                 const struct validation *validation,
                                 const struct train_config *config, struct train_log *log)
{
    struct descent descent = start_descent(train_set, network, config, log);
    struct fit_result result = {.metrics.loss = INFINITY, .factor = 1};
    float *best = NULL;
    for (long epoch = 1, best_epoch = 0; epoch <= config->epochs; epoch++) {
        double loss = run_epoch(&descent);
        struct metrics metrics =
            validation ? validation_run(validation) : (struct metrics){NAN, NAN};
        if (!isfinite(loss + (validation ? metrics.loss : 0)) || !network_is_finite(network)) {
            result.status = FIT_DIVERGED;
            break;
        }
        train_log_epoch(log, loss, metrics);
        if (metrics.loss < result.metrics.loss) {
            result.metrics = metrics;
            best_epoch = epoch;
            network_save(network, &best);
        }
        if (config->patience != UNSET && epoch - best_epoch >= config->patience)
            break;
    }
    network_restore(network, best);
    trainer_free(&descent.trainer);
    free(descent.order);
    return result;
}

/* Smoothed targets make a network unsure, and long training too sure. */
static float calibrate(struct examples *examples, const struct validation *validation)
{
    examples->objective.smoothing = 0;
    validation_run(validation);
    return validation_best_factor(validation);
}

struct fit_result fit(struct member *member, struct split split, const struct train_config *config,
                      struct train_log *log)
{
    struct objective objective = {(enum loss)config->loss, (float)config->smoothing};
    struct examples train_set = examples_new(member, split.train_set, objective, config->balance);
    struct examples held_out = examples_new(member, split.validation, objective, config->balance);
    struct validation validation = validation_new(&held_out);
    struct fit_result result = config_is_perceptron(config)
                                   ? perceptron_fit(&train_set, &member->network, config, log)
                                   : descend(&train_set, &member->network,
                                             held_out.rows.count ? &validation : NULL, config, log);
    if (result.status == FIT_OK && held_out.rows.count && objective.smoothing > 0)
        result.factor = calibrate(&held_out, &validation);
    validation_free(&validation);
    examples_free(&held_out);
    examples_free(&train_set);
    return result;
}
