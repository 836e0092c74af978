#include "train/train.h"

#include "base/memory.h"
#include "base/pool.h"
#include "train/report.h"

#include <stdlib.h>

#define MIN_FURTHER_GAIN 1 /* in standard errors */

struct job {
    struct plan *plan;
    struct train_log log;
    struct fit_result *results;
};

/* Several networks run side by side, a thread each; one alone takes them all. */
static void fit_network(void *context, size_t index)
{
    const struct job *job = context;
    const struct plan *plan = job->plan;
    struct group *group = plan->model.groups;
    size_t i = index;
    for (; i >= group->count; group++)
        i -= group->count;
    struct train_log log = index == 0 ? job->log : (struct train_log){0};
    log.work = job->log.work / (double)plan->model.networks;
    struct problem problem = {.network = &group->members[i].network,
                              .config = &plan->configs[group - plan->model.groups],
                              .seed = plan_seed(plan, index),
                              .threads = plan->model.networks == 1 ? pool_threads() : 1,
                              .log = &log};
    struct split split = plan_split(plan, i % plan->held_folds);
    job->results[index] = fit(problem, &group->encoder, &group->head, split);
    split_free(split);
}

void train_networks(struct plan *plan, size_t first_group, struct train_log log)
{
    (void)first_group;
    const struct model *model = &plan->model;
    struct job job = {plan, log, allocate(model->networks, sizeof *job.results)};
    struct fit_result *results = job.results;
    train_log_start(&job.log, model_first_network(model)->layers);
    pool_run(fit_network, &job, model->networks);
    for (size_t g = 0; g < model->group_count; results += model->groups[g++].count) {
        for (size_t i = 0; i < model->groups[g].count; i++)
            report_failure(&results[i], &plan->configs[g], plan->request);
        if (plan->configs[g].calibrated && (plan->folds || plan->validation.count))
            blend_calibrate(plan, g);
    }
    free(job.results);
}

void train_new(struct plan *plan, struct train_log log, bool quietly)
{
    train_networks(plan, 0, log);
    if (plan->blended)
        blend_weigh(plan);
    struct held_out held_out = held_out_predict(plan, NOT_FOUND);
    if (!quietly)
        report_score(plan, &held_out);
    model_complete(&plan->model);
    intervals_fit(plan, &held_out);
    held_out_free(&held_out);
}

/* Returns whether the networks keep what they learned. */
static bool fit_if_better(struct plan *plan, struct train_log log)
{
    struct model *model = &plan->model;
    struct held_out before = held_out_predict(plan, NOT_FOUND);
    struct network *saved = allocate(model->networks, sizeof *saved), *next = saved;
    for (size_t g = 0; g < model->group_count; g++)
        for (size_t i = 0; i < model->groups[g].count; i++)
            *next++ = network_copy(&model->groups[g].members[i].network);
    train_networks(plan, 0, log);
    struct held_out after = held_out_predict(plan, NOT_FOUND);
    bool better = held_out_gain(&after, &before) > MIN_FURTHER_GAIN;
    next = saved;
    for (size_t g = 0; g < model->group_count; g++) {
        for (size_t i = 0; i < model->groups[g].count; i++, next++) {
            struct network *network = &model->groups[g].members[i].network;
            network_free(better ? next : network);
            *network = better ? *network : *next;
        }
    }
    held_out_free(&before);
    held_out_free(&after);
    free(saved);
    return better;
}

void train_further(struct plan *plan, struct train_log log)
{
    bool changed = plan->request->one_network || plan->configs->solver == SOLVER_PERCEPTRON;
    if (changed)
        train_networks(plan, 0, log);
    else if (plan->folds)
        changed = fit_if_better(plan, log);
    else
        train_log_start(&log, model_first_network(&plan->model)->layers);
    if (!changed)
        warning("the model stays as it was: %s; --epochs trains it all the same",
                plan->folds ? "training brought no clear gain on held-out rows"
                            : "there are too few rows to show that training helps");
    struct held_out held_out = held_out_predict(plan, NOT_FOUND);
    report_score(plan, &held_out);

    held_out_free(&held_out);
}
