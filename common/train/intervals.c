/* Gives a regression model its quantiles. They come from the errors on held-out rows, each divided
 * by a guess of its size. The networks that guess a row's did not learn from that row. */
#include "train/train.h"

#include "base/memory.h"
#include "train/held_out.h"

#include <stdlib.h>

#define MIN_NOISE_GAIN 2 /* in standard errors, over one size for all rows */
#define MIN_ROOT 0.05    /* of a guess, against the mean */

static double error_of(const struct held_out *held_out, size_t i)
{
    return held_out_truth(held_out, i) - *held_out_result(held_out, i);
}

/* The networks learn the root of an error's size, which tames the largest errors. Where they beat a
 * constant, this returns them, and puts their held-out guess for each of the dataset's rows in
 * `roots`. */
static struct group fit_noise(const struct held_out *held_out, double *roots)
{
    struct dataset sizes = *held_out->rows.dataset;
    struct train_request request = *held_out->plan->request;
    struct group noise = {0};
    sizes.targets = allocate(sizes.rows, sizeof *sizes.targets);
    for (size_t i = 0; i < held_out->rows.count; i++)
        sizes.targets[held_out->rows.rows[i]] = sqrt(fabs(error_of(held_out, i)));
    request.loss = LOSS_POISSON;
    struct plan plan = {.request = &request,
                        .model.schema = sizes.schema,
                        .scoring = &scorings[LOSS_POISSON],
                        .rows = {&sizes, held_out->rows.rows, held_out->rows.count}};
    if (plan.rows.count >= PLAN_MIN_ROWS && ensemble_plan_noise(&plan)) {
        struct head *head = &plan.model.groups->head;
        head->floor = MIN_ROOT * head->scaler.scale;
        train_networks(&plan, (struct train_log){0});
        struct held_out guesses = held_out_predict(&plan, 0), constant = held_out_baseline(&plan);
        if (held_out_gain(&guesses, &constant) > MIN_NOISE_GAIN) {
            noise = plan.model.groups[--plan.model.group_count];
            for (size_t i = 0; i < guesses.rows.count; i++)
                roots[guesses.rows.rows[i]] = *held_out_result(&guesses, i);
        }
        held_out_free(&guesses);
        held_out_free(&constant);
    }
    model_free(&plan.model);
    plan_free(&plan);
    free(sizes.targets);
    return noise;
}

/* Each fold chose when its networks stopped, and all folds chose the blend. */
static double count_choices(const struct plan *plan)
{
    return (double)plan->held_folds + (double)(plan->model.group_count - 1);
}

void intervals_fit(struct plan *plan, const struct held_out *held_out)
{
    struct model *model = &plan->model;
    struct subset rows = held_out->rows;
    if (schema_task(&model->schema) != TASK_REGRESS ||
        !isfinite(held_out_loss(held_out, model->scoring)))
        return;
    double *roots = allocate(rows.dataset->rows, sizeof *roots),
           *scores = allocate(rows.count, sizeof *scores);
    struct group noise = fit_noise(held_out, roots);
    for (size_t i = 0; i < rows.count; i++) {
        double root = noise.count ? roots[rows.rows[i]] : 1;
        scores[i] = error_of(held_out, i) / (root * root);
    }
    model_add_intervals(model,
                        (struct intervals){noise, conformal_from(scores, held_out->weights,
                                                                 rows.count, count_choices(plan))});
    free(roots);
    free(scores);
}
