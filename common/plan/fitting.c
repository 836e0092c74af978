#include "plan/fitting.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/sort.h"
#include "fit/fit.h"

#include <stdlib.h>

/* Up to so many networks take turns, and each uses all threads. A larger number run side by side,
 * and the last one gets help from the idle threads. */
enum { MAX_TURNS = 2 };

struct fit_task {
    size_t committee, member, network; /* the last counts through the whole model */
    struct fit_result result;
};

struct job {
    struct plan *plan;
    struct train_log log;
    struct fit_task *tasks;
    size_t count;
    uint32_t *order; /* of the tasks */
};

static void fit_network(void *context, size_t turn)
{
    const struct job *job = context;
    struct fit_task *task = &job->tasks[job->order[turn]];
    const struct holdout *holdout = &job->plan->holdout;
    struct committee *committee = &job->plan->model.committees[task->committee];
    struct train_log log = task->network == 0 ? job->log : (struct train_log){0};
    log.work = job->log.work / (double)job->count;
    struct problem problem = {.network = &committee->members[task->member].network,
                              .config = &job->plan->configs[task->committee],
                              .seed = plan_seed(job->plan, task->network),
                              .log = &log};
    struct split split = holdout_split(holdout, task->member % holdout->count);
    task->result = fit(problem, committee, split, holdout->rows);
    split_free(split);
}

/* A new array. The longest tasks come first, so that no thread waits long for the last one. */
static uint32_t *order_tasks(const struct job *job)
{
    uint64_t *keys = allocate(job->count, sizeof *keys);
    for (size_t i = 0; i < job->count; i++) {
        const struct fit_task *task = &job->tasks[i];
        const struct committee *committee = &job->plan->model.committees[task->committee];
        double work = (double)network_work(&committee->members[task->member].network);
        keys[i] = sort_key(-work * (double)job->plan->configs[task->committee].epochs);
    }
    uint32_t *order = sort_order(keys, job->count);
    free(keys);
    return order;
}

/* Dies of divergence, and warns of perceptrons that did not converge. */
static void report_failure(const struct plan *plan, const struct fit_task *task)
{
    const struct train_config *config = &plan->configs[task->committee];
    struct fit_result result = task->result;
    if (result.status == FIT_DIVERGED && !plan->settings_are_asked)
        die("training diverged: some values are too large for the networks; look for outliers, or "
            "give --scale robust");
    if (result.status == FIT_DIVERGED)
        die("training diverged: the loss or a weight is no longer finite; try a --rate below %g%s",
            config->rate, plan->request->scale == SCALE_NONE ? ", or --scale standard" : "");
    if (result.status == FIT_NOT_SEPARATED && result.error == 0)
        note("the best weights classify every row, though some neuron was still being corrected "
             "after %zu epoch%s",
             config->epochs, plural((double)config->epochs));
    else if (result.status == FIT_NOT_SEPARATED)
        warning("the perceptrons still made mistakes after %zu epoch%s, so the classes may not be "
                "linearly separable; the best weights get %.3g%% of the rows wrong",
                config->epochs, plural((double)config->epochs), 100 * result.error);
}

void fitting_run(struct plan *plan, struct fitting which, struct train_log log)
{
    const struct model *model = &plan->model;
    struct job job = {plan, log, allocate(model->networks, sizeof *job.tasks)};
    for (size_t i = which.from; i < MIN(which.to, model->networks); i++) {
        for (size_t c = 0, before = 0; c < model->committee_count; c++) {
            const struct committee *committee = &model->committees[c];
            if (c >= which.first_committee && i < committee->count &&
                committee->members->weight > 0)
                job.tasks[job.count++] = (struct fit_task){c, i, before + i};
            before += committee->count;
        }
    }
    job.order = order_tasks(&job);
    if (job.count > MAX_TURNS)
        pool_run_long(fit_network, &job, job.count);
    else
        for (size_t turn = 0; turn < job.count; turn++)
            fit_network(&job, turn);
    for (size_t i = 0; i < job.count; i++)
        report_failure(plan, &job.tasks[i]);
    free(job.order);
    free(job.tasks);
}
