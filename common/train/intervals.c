#include "train/intervals.h"

#include "base/memory.h"
#include "data/folds.h"
#include "train/build.h"
#include "train/ensemble.h"

#include <stdlib.h>

static double error_of(const struct held_out *held_out, size_t i)
{
    return fabs(held_out->values[i] - held_out->rows.dataset->targets[held_out->rows.rows[i]]);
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
static void fit_noise(struct member *noise, struct subset rows, const struct train_config *asked)
{
    struct train_config config = ensemble_plan_noise(noise, rows.count, asked);
    struct fold_config parts = {
        .fraction = 1 / 3.0, .seed = asked->seed, .ordered = asked->ordered};
    size_t *folds = rows.count >= ENSEMBLE_MIN_ROWS ? folds_try(rows, parts) : NULL;
    build_layers(noise, &config);
    network_scale_output(&noise->network, 0);
    if (!folds)
        return;
    struct split split = {folds_select(rows, folds, 0, false), folds_select(rows, folds, 0, true)};
    free(fit(noise, split, &config, &(struct train_log){0}).logits.values);
    split_free(split);
    free(folds);
}

static struct conformal score_errors(const struct member *noise, const struct held_out *held_out)
{
    struct examples examples =
        examples_new(noise, held_out->rows, (struct objective){LOSS_SQUARED}, false);
    struct validation validation = validation_new(&examples);
    double *scores = allocate(held_out->rows.count, sizeof *scores);
    validation_run(&validation);
    for (size_t i = 0; i < held_out->rows.count; i++)
        scores[i] = error_of(held_out, i) / conformal_unit(*matrix_row(validation.logits, i));
    struct conformal conformal = conformal_from(scores, held_out->rows.count);
    free(scores);
    free(validation.logits.values);
    examples_free(&examples);
    return conformal;
}

void intervals_fit(struct model *model, const struct held_out *held_out,
                   const struct train_config *asked)
{
    model_drop_intervals(model);
    if (model->classes.count || !held_out->rows.count || !isfinite(held_out_loss(held_out)))
        return;
    struct dataset errors = *held_out->rows.dataset;
    errors.targets = noise_targets(held_out);
    struct member noise = {.encoder = model->members->encoder, .head = head_plain_number()};
    fit_noise(&noise, (struct subset){&errors, held_out->rows.rows, held_out->rows.count}, asked);
    model_add_intervals(model, (struct intervals){noise, score_errors(&noise, held_out)});
    free(errors.targets);
}
