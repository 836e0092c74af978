#include "fit/fit.h"

#include "base/memory.h"

#include <stdlib.h>

static struct fit_result (*const solvers[])(const struct problem *) = {
    [SOLVER_DESCENT] = descent_fit,
    [SOLVER_RIDGE] = ridge_fit,
    [SOLVER_PERCEPTRON] = perceptron_fit,
};

struct fit_result fit(struct problem problem, const struct encoder *encoder,
                      const struct head *head, struct split split)
{
    const struct train_config *config = problem.config;
    struct examples train_set = examples_new(encoder, head, split.train_set, config->balance);
    struct examples validation = examples_new(encoder, head, split.validation, config->balance);
    for (size_t i = 0; i < problem.network->depth; i++)
        problem.network->layers[i].unit = 0;
    if (config->epochs > 3) {
        examples_cache(&train_set, problem.network);
        examples_cache(&validation, problem.network);
    }
    problem.train_set = &train_set;
    problem.validation = validation.rows.count ? &validation : NULL;
    struct fit_result result = solvers[config->solver](&problem);
    if (config->rounded && network_is_finite(problem.network))
        network_round(problem.network);
    if (config->objective.loss == LOSS_POISSON && result.status == FIT_OK) {
        struct examples all = examples_new(encoder, head, problem.rows, false);
        examples_answer(&all, problem.network);
        struct correction correction = head->kind->calibrate(head, config->objective, &all.answers);
        network_correct_output(problem.network, correction.factor, correction.shift);
        examples_free(&all);
    }
    if (!network_is_finite(problem.network))
        result.status = FIT_DIVERGED;
    train_log_finish(problem.log);
    examples_free(&validation);
    examples_free(&train_set);
    return result;
}

void split_free(struct split split)
{
    free(split.train_set.rows);
    free(split.validation.rows);
}

double fit_end_epoch(const struct problem *problem, size_t epoch, double loss,
                     struct best_epoch *best)
{
    struct examples *validation = problem->validation;
    struct objective objective = problem->config->objective;
    if (validation)
        examples_answer(validation, problem->network);
    if (epoch > 0)
        train_log_epoch(problem->log, loss, validation, objective);
    if (!validation)
        return 0;
    const struct head *head = validation->head;
    double judged = problem->config->judged_calibrated
                        ? head->kind->calibrate(head, objective, &validation->answers).loss
                        : examples_loss(validation, objective);
    if (!isfinite(judged))
        return judged;
    double noise = 1 / sqrt((double)validation->rows.count);
    if (!best->parameters || judged < best->gain_loss * (1 - problem->config->min_gain * noise)) {
        best->gain_epoch = epoch;
        best->gain_loss = judged;
    }
    if (!best->parameters || judged < best->loss * (1 + problem->config->tolerance * noise)) {
        best->loss = best->parameters ? MIN(judged, best->loss) : judged;
        network_save(problem->network, &best->parameters);
    }
    return judged;
}

struct trainer trainer_new(const struct problem *problem, struct network *network, size_t batch)
{
    size_t count = problem->train_set->rows.count;
    struct trainer trainer = {
        .problem = problem,
        .backprop = backprop_new(network, batch, problem->config->optimizer, problem->threads),
        .order = allocate(count, sizeof *trainer.order),
        .answers = {.targets = allocate(batch, sizeof(double)),
                    .weights = allocate(batch, sizeof(float))},
    };
    for (size_t i = 0; i < count; i++)
        trainer.order[i] = i;
    return trainer;
}

void trainer_free(struct trainer *trainer)
{
    free(trainer->order);
    free(trainer->answers.targets);
    free(trainer->answers.weights);
    backprop_free(&trainer->backprop);
}

static void batch_inputs(const struct batch *batch, const struct pass *pass, size_t first,
                         size_t rows)
{
    const struct trainer *trainer = batch->context;
    const struct examples *examples = trainer->problem->train_set;
    for (size_t i = first; i < first + rows; i++) {
        trainer->answers.targets[i] = examples->answers.targets[trainer->places[i]];
        trainer->answers.weights[i] = examples->answers.weights[trainer->places[i]];
    }
    examples_encode(examples, trainer->places + first, rows, pass, first);
}

static void batch_loss_grad(const struct batch *batch, size_t first, size_t rows,
                            struct matrix_view logits, struct matrix_view deltas, float *losses)
{
    const struct trainer *trainer = batch->context;
    const struct examples *examples = trainer->problem->train_set;
    struct answers answers = {.logits = logits,
                              .targets = trainer->answers.targets + first,
                              .weights = trainer->answers.weights + first,
                              .rows = rows,
                              .kernels = examples->answers.kernels};
    head_loss_grad(examples->head, trainer->problem->config->objective, &answers, losses, &deltas,
                   1 / (float)(trainer->mean_over ? trainer->mean_over : batch->rows));
}

double trainer_step(struct trainer *trainer, size_t first, size_t count, struct update update)
{
    struct batch batch = {
        .rows = count, .context = trainer, .inputs = batch_inputs, .loss_grad = batch_loss_grad};
    trainer->places = trainer->order + first;
    return backprop_step(&trainer->backprop, &batch, update);
}
