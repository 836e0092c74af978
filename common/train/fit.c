#include "train/fit.h"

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
    struct examples train_set =
        examples_new(encoder, head, split.train_set, config->objective, config->balance);
    struct examples held_out =
        examples_new(encoder, head, split.validation, config->objective, config->balance);
    struct validation validation = validation_new(&held_out, problem.network);
    problem.train_set = &train_set;
    problem.validation = held_out.rows.count ? &validation : NULL;
    struct fit_result result = solvers[config->solver](&problem);
    if (problem.validation)
        validation_run(&validation);
    result.logits = validation.logits;
    train_log_finish(problem.log);
    examples_free(&held_out);
    examples_free(&train_set);
    return result;
}

void split_free(struct split split)
{
    free(split.train_set.rows);
    free(split.validation.rows);
}

struct trainer trainer_new(const struct examples *examples, struct network *network, size_t batch,
                           enum optimizer_id optimizer, size_t threads)
{
    struct trainer trainer = {examples, backprop_new(network, batch, optimizer, threads)};
    trainer.scratch = allocate(trainer.backprop.threads, sizeof *trainer.scratch);
    for (size_t i = 0; i < trainer.backprop.threads; i++)
        trainer.scratch[i] = examples_new_scratch(examples);
    return trainer;
}

void trainer_free(struct trainer *trainer)
{
    for (size_t i = 0; i < trainer->backprop.threads; i++)
        free(trainer->scratch[i]);
    free(trainer->scratch);
    backprop_free(&trainer->backprop);
}

static void batch_inputs(const struct batch *batch, size_t thread, const struct pass *pass,
                         size_t first, size_t rows)
{
    const struct trainer *trainer = batch->context;
    examples_encode(trainer->examples, trainer->rows + first, rows, pass, first,
                    trainer->scratch[thread]);
}

static float batch_loss_grad(const struct batch *batch, size_t thread, size_t at,
                             const float *logits, float *deltas)
{
    const struct trainer *trainer = batch->context;
    const struct examples *examples = trainer->examples;
    size_t row = trainer->rows[at];
    float weight = (float)examples_weight(examples, row);
    return weight *
           head_loss_grad(examples->head, examples->kernels, examples->objective, logits,
                          examples_target(examples, row),
                          weight / (float)(trainer->mean_over ? trainer->mean_over : batch->rows),
                          deltas, trainer->scratch[thread]);
}

double trainer_step(struct trainer *trainer, const size_t *rows, size_t count, struct update update)
{
    struct batch batch = {
        .rows = count, .context = trainer, .inputs = batch_inputs, .loss_grad = batch_loss_grad};
    trainer->rows = rows;
    return backprop_step(&trainer->backprop, &batch, update);
}
