#include "train/train.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "train/blend.h"
#include "train/intervals.h"
#include "train/report.h"

#include <stdlib.h>

#define MIN_FURTHER_GAIN 1 /* in standard errors */

struct job {
    struct plan *plan;
    struct train_log log;
    struct fit_result *results;
};

static void fit_member(void *context, size_t i)
{
    const struct job *job = context;
    const struct plan *plan = job->plan;
    struct train_log log = i == 0 ? job->log : (struct train_log){0};
    struct split split = plan_split(plan, plan->members[i].fold);
    log.work = job->log.work / (double)plan->model.count;
    job->results[i] = fit(&plan->model.members[i], split, &plan->members[i].config, &log);
    split_free(split);
}

static bool wants_calibration(const struct plan *plan, size_t i)
{
    const struct train_config *config = &plan->members[i].config;
    bool first_of_kind = i == 0 || plan->members[i].kind != plan->members[i - 1].kind;
    return first_of_kind && (plan->folds || plan->validation.count) &&
           (config->smoothing > 0 || (config->solver == SOLVER_RIDGE && plan->model.classes.count));
}

static void fit_all(struct plan *plan, struct train_log log)
{
    size_t count = plan->model.count;
    struct job job = {plan, log, allocate(count, sizeof *job.results)};
    train_log_start(&job.log, plan->model.members->network.layers);
    pool_run(fit_member, &job, count);
    for (size_t i = 0; i < count; i++)
        report_failure(&job.results[i], &plan->members[i].config);
    for (size_t i = 0; i < count; i++)
        if (wants_calibration(plan, i))
            blend_calibrate(plan, plan->members[i].kind, job.results);
    for (size_t i = 0; i < count; i++)
        free(job.results[i].logits.values);
    free(job.results);
}

void train_new(struct plan *plan, struct train_log log, bool quietly)
{
    fit_all(plan, log);
    if (plan->kinds > 1)
        blend_weigh(plan);
    struct held_out held_out = held_out_predict(plan, NOT_FOUND);
    if (!quietly)
        report_score(plan, &held_out);
    model_complete(&plan->model);
    intervals_fit(&plan->model, &held_out, &plan->members->config);
    held_out_free(&held_out);
}

/* Returns whether the networks keep what they learned. */
static bool fit_if_better(struct plan *plan, struct train_log log)
{
    struct model *model = &plan->model;
    struct held_out before = held_out_predict(plan, NOT_FOUND);
    float **saved = allocate(model->count, sizeof *saved);
    for (size_t i = 0; i < model->count; i++)
        network_save(&model->members[i].network, &saved[i]);
    fit_all(plan, log);
    struct held_out after = held_out_predict(plan, NOT_FOUND);
    bool better = held_out_gain(&after, &before) > MIN_FURTHER_GAIN;
    for (size_t i = 0; i < model->count; i++) {
        if (better)
            free(saved[i]);
        else
            network_restore(&model->members[i].network, saved[i]);
    }
    held_out_free(&before);
    held_out_free(&after);
    free(saved);
    return better;
}

void train_further(struct plan *plan, struct train_log log)
{
    const struct train_config *config = &plan->members->config;
    bool changed = config->described || config->solver == SOLVER_PERCEPTRON;
    if (changed)
        fit_all(plan, log);
    else if (plan->folds)
        changed = fit_if_better(plan, log);
    else
        train_log_start(&log, plan->model.members->network.layers);
    if (!changed)
        warning("the model stays as it was: %s; --epochs trains it all the same",
                plan->folds ? "training brought no clear gain on held-out rows"
                            : "there are too few rows to show that training helps");
    struct held_out held_out = held_out_predict(plan, NOT_FOUND);
    report_score(plan, &held_out);
    if (changed)
        intervals_fit(&plan->model, &held_out, config);
    held_out_free(&held_out);
}
