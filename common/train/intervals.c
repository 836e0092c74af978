/* Gives a regression model its prediction intervals. */
#include "train/held_out.h"

#include "base/memory.h"
#include "data/folds.h"

#include <stdlib.h>

static double error_of(const struct held_out *held_out, size_t i)
{
    return fabs(*held_out_result(held_out, i) - held_out_truth(held_out, i));
}

/* A new array, for all the dataset's rows, of what conformal_unit expects the network to learn. */
static double *noise_targets(const struct held_out *held_out)
{
    double *targets = allocate(held_out->rows.dataset->rows, sizeof *targets), mean = 0;
    for (size_t i = 0; i < held_out->rows.count; i++)
        mean += sqrt(error_of(held_out, i)) / (double)held_out->rows.count;
    for (size_t i = 0; i < held_out->rows.count && mean > 0; i++)
        targets[held_out->rows.rows[i]] = 2 * (sqrt(error_of(held_out, i)) / mean - 1);
    return targets;
}

/* It starts as a constant, and stays one unless a third of the rows, held out, show better. */
static struct network fit_noise(const struct plan *plan, const struct head *head,
                                struct subset rows)
{
    const struct encoder *encoder = &plan->model.groups->encoder;
    struct train_config config = ensemble_noise_config(rows.count);
    struct fold_config parts = {
        .fraction = 1 / 3.0, .seed = plan->request->seed, .ordered = plan->request->ordered};
    size_t *folds = rows.count >= PLAN_MIN_ROWS ? folds_try(rows, parts) : NULL;
    struct network noise =
        plan_network(encoder, head, ensemble_noise_architecture(encoder), plan_seed(plan, 0));
    network_correct_output(&noise, 0, 0);
    if (!folds)
        return noise;
    struct split split = {folds_select(rows, folds, 0, false), folds_select(rows, folds, 0, true)};
    struct problem problem = {.network = &noise,
                              .config = &config,
                              .seed = plan_seed(plan, 0),
                              .threads = 1,
                              .log = &(struct train_log){0}};
    fit(problem, encoder, head, split);
    split_free(split);
    free(folds);
    return noise;
}

static struct conformal score_errors(const struct network *noise, const struct head *head,
                                     const struct held_out *held_out)
{
    struct examples examples =
        examples_new(&held_out->plan->model.groups->encoder, head, held_out->rows, false);
    double *scores = allocate(held_out->rows.count, sizeof *scores);
    examples_answer(&examples, noise);
    for (size_t i = 0; i < held_out->rows.count; i++)
        scores[i] = error_of(held_out, i) / conformal_unit(*matrix_row(examples.answers.logits, i));
    struct conformal conformal = conformal_from(scores, held_out->rows.count);
    free(scores);
    examples_free(&examples);
    return conformal;
}

void intervals_fit(struct plan *plan, const struct held_out *held_out)
{
    struct model *model = &plan->model;
    model_drop_intervals(model);
    if (schema_task(&model->schema) != TASK_REGRESS ||
        !isfinite(held_out_loss(held_out, model->scoring)))
        return;
    struct dataset errors = *held_out->rows.dataset;
    struct head head = head_for(&model->schema, LOSS_SQUARED);
    head.scaler.scale = 1;
    head.width = 1;
    errors.targets = noise_targets(held_out);
    struct network noise =
        fit_noise(plan, &head, (struct subset){&errors, held_out->rows.rows, held_out->rows.count});
    model_add_intervals(model, (struct intervals){0, noise, score_errors(&noise, &head, held_out)});
    free(errors.targets);
}
