#include "eval/bootstrap.h"

#include "base/memory.h"
#include "base/pool.h"
#include "eval/result.h"

#include <stdlib.h>

enum { BATCH = 16 }; /* resamples in a task */

struct job {
    const struct eval_config *config;
    struct estimate *const *estimates;
    size_t count, resamples;
    const struct result *result, *other;
    struct population population;
    double *values; /* [count][resamples] */
};

static void add_values(const struct job *job, const struct result *result, const double *weights,
                       size_t draw, double sign)
{
    const struct evaluator *evaluator = result->predictions->evaluator;
    void *analysis = evaluator->analyse(result->predictions, result->state, weights);
    for (size_t i = 0; i < job->count; i++)
        job->values[i * job->resamples + draw] +=
            sign * evaluator->apply(job->estimates[i]->measure->formula, analysis);
    evaluator->discard(analysis);
}

/* Each resample has a random stream of its own, so the threads do not matter. */
static void run_batch(void *context, size_t batch)
{
    const struct job *job = context;
    double *weights = allocate(job->population.count, sizeof *weights);
    for (size_t draw = batch * BATCH; draw < MIN((batch + 1) * BATCH, job->resamples); draw++) {
        struct random random = random_start((uint64_t)job->config->seed, draw);
        if (job->result->units)
            resample_units(job->result->units, &random, weights);
        else
            resample(&job->population, &random, weights);
        add_values(job, job->result, weights, draw, 1);
        if (job->other)
            add_values(job, job->other, weights, draw, -1);
    }
    free(weights);
}

static void conclude(const struct job *job, size_t index)
{
    struct estimate *estimate = job->estimates[index];
    double *values = job->values + index * job->resamples, p = estimate->interval.p;
    size_t defined = 0;
    for (size_t draw = 0; draw < job->resamples; draw++)
        if (!isnan(values[draw]))
            values[defined++] = values[draw];
    if (defined < job->resamples)
        result_warn(job->result, "%s is undefined in %zu of %zu resamples, which are left out",
                    estimate->measure->name, job->resamples - defined, job->resamples);
    estimate->interval = interval_percentile(values, defined, job->config->level);
    if (!isnan(p))
        estimate->interval.p = p;
}

void bootstrap(struct estimate *const *estimates, size_t count, const struct result *result,
               const struct result *other)
{
    const struct eval_config *config = result->predictions->config;
    struct job job = {.config = config,
                      .estimates = estimates,
                      .count = count,
                      .resamples = (size_t)config->resamples,
                      .result = result,
                      .other = other,
                      .population = result->predictions->evaluator->population(result->state)};
    job.values = allocate(count * job.resamples, sizeof *job.values);
    pool_run(run_batch, &job, divide_up(job.resamples, BATCH));
    for (size_t i = 0; i < count; i++)
        conclude(&job, i);
    free(job.values);
    free(job.population.order);
}
