#include "train/train.h"

#include "base/memory.h"
#include "base/pool.h"
#include "train/report.h"

#include <stdlib.h>

struct fit_task {
    size_t group, member, network; /* the last counts through the whole model */
    struct fit_result result;
};

struct job {
    struct plan *plan;
    struct train_log log;
    struct fit_task *tasks;
    size_t count;
};

/* More networks run side by side, a thread each. Fewer take turns, and use all threads. */
enum { MAX_TURNS = 2 };

static void fit_network(void *context, size_t index)
{
    const struct job *job = context;
    struct fit_task *task = &job->tasks[index];
    struct group *group = &job->plan->model.groups[task->group];
    struct train_log log = task->network == 0 ? job->log : (struct train_log){0};
    log.work = job->log.work / (double)job->count;
    struct problem problem = {.network = &group->members[task->member].network,
                              .config = &job->plan->configs[task->group],
                              .rows = job->plan->rows,
                              .seed = plan_seed(job->plan, task->network),
                              .threads = job->count <= MAX_TURNS ? pool_threads() : 1,
                              .log = &log};
    struct split split = plan_split(job->plan, task->member % job->plan->held_folds);
    task->result = fit(problem, &group->encoder, &group->head, split);
    split_free(split);
}

/* Fits members `from` to `to` of the groups from `first_group` on, unless they have no weight. The
 * tasks go fold by fold, so that each thread's share has every kind. */
static void fit_networks(struct plan *plan, size_t first_group, size_t from, size_t to,
                         struct train_log log)
{
    const struct model *model = &plan->model;
    struct job job = {plan, log, allocate(model->networks, sizeof *job.tasks)};
    for (size_t i = from; i < MIN(to, model->networks); i++)
        for (size_t g = 0, before = 0; g < model->group_count; before += model->groups[g++].count)
            if (g >= first_group && i < model->groups[g].count &&
                model->groups[g].members->weight > 0)
                job.tasks[job.count++] = (struct fit_task){g, i, before + i};
    pool_run_on(job.count <= MAX_TURNS ? 1 : pool_threads(), fit_network, &job, job.count);
    for (const struct fit_task *task = job.tasks; task < job.tasks + job.count; task++)
        report_failure(&task->result, &plan->configs[task->group], plan->request);
    free(job.tasks);
}

void train_networks(struct plan *plan, struct train_log log)
{
    fit_networks(plan, 0, 0, SIZE_MAX, log);
    blend_calibrate(plan);
}

static void train_first_kind(struct plan *plan, struct train_log log)
{
    fit_networks(plan, 0, 0, SIZE_MAX, log);
    bool *useful = screen_columns(plan);
    ensemble_plan_rest(plan, useful);
    free(useful);
}

/* The kinds are tried on the first folds. Only those that get a weight there go on to the rest. */
static void train_ensemble(struct plan *plan, struct train_log log)
{
    size_t first = plan->model.group_count < plan->kind_count, folds = plan->held_folds;
    size_t trial = plan->trial_folds < folds && plan->request->ensemble == UNSET ? plan->trial_folds
                                                                                 : SIZE_MAX;
    double work = log.work, first_share = (double)first / (double)plan->kind_count;
    double trial_share = (double)MIN(trial, folds) / (double)folds;
    log.work = work * first_share;
    if (first)
        train_first_kind(plan, log);
    log.work = work * (1 - first_share) * trial_share;
    fit_networks(plan, first, 0, trial, log);
    if (trial < folds) {
        blend_try(plan, trial);
        log.work = work * (1 - first_share) * (1 - trial_share);
        fit_networks(plan, first, trial, SIZE_MAX, log);
    }
    blend_calibrate(plan);
    blend_weigh(plan);
}

void train_new(struct plan *plan, struct train_log log, bool quietly)
{
    train_log_start(&log, model_first_network(&plan->model)->layers);
    (plan->kind_count > 1 ? train_ensemble : train_networks)(plan, log);
    struct held_out held_out = held_out_predict(plan, NOT_FOUND);
    if (plan->kind_count > 1 && plan->request->ensemble == UNSET)
        blend_thin(plan);
    model_complete(&plan->model);
    if (!quietly)
        report_score(plan, &held_out);
    intervals_fit(plan, &held_out);
    held_out_free(&held_out);
}
