#include "eval/estimate.h"

#include "base/memory.h"
#include "base/pool.h"

#include <stdlib.h>

enum { RESAMPLES_PER_TASK = SHARE_LANES, ENOUGH_UNITS = 10 };

struct bootstrap {
    const struct eval_config *config;
    const struct result *result, *other;
    const struct units *units;   /* under --unit, else NULL */
    struct estimate **estimates; /* that need it */
    size_t count, resamples;
    struct population population;
    double *values; /* [count][resamples] */
};

static void add_values(const struct bootstrap *job, const struct result *result,
                       const double *weights, size_t draw, double sign)
{
    const struct evaluator *evaluator = result->evaluation->evaluator;
    void *analysis = evaluator->analyse(result->evaluation, result->state, weights);
    for (size_t i = 0; i < job->count; i++)
        job->values[i * job->resamples + draw] +=
            sign * analysis_field(analysis, job->estimates[i]->measure->field);
    free(analysis);
}

/* Each resample has a random stream of its own, so the threads do not matter. Both models get the
 * same weights, which pairs them. */
static void run_task(void *context, size_t task)
{
    const struct bootstrap *job = context;
    double *weights = allocate(job->population.count, sizeof *weights);
    size_t first = task * RESAMPLES_PER_TASK, items = job->population.count;
    uint64_t seed = (uint64_t)job->config->seed;
    double *together = job->units ? resample_units_together(job->units, items, seed, first) : NULL;
    for (size_t draw = first; draw < MIN(first + RESAMPLES_PER_TASK, job->resamples); draw++) {
        struct random random = random_start(seed, draw);
        memset(weights, 0, items * sizeof *weights);
        if (together)
            for (size_t i = 0; i < items; i++)
                weights[i] = together[i * SHARE_LANES + draw - first];
        else if (job->units)
            resample_units(job->units, &random, weights);
        else
            resample(&job->population, &random, weights);
        add_values(job, job->result, weights, draw, 1);
        if (job->other)
            add_values(job, job->other, weights, draw, -1);
    }
    free(weights);
    free(together);
}

/* A p that an exact test gave is kept. */
static void conclude(const struct bootstrap *job, struct estimate *estimate, double *values)
{
    double p = estimate->interval.p;
    size_t defined = 0;
    for (size_t draw = 0; draw < job->resamples; draw++)
        if (!isnan(values[draw]))
            values[defined++] = values[draw];
    if (defined < job->resamples)
        groups_warn(job->result, "%s is undefined in %zu of %zu resamples, which are left out",
                    estimate->measure->name, job->resamples - defined, job->resamples);
    estimate->interval = interval_percentile(values, defined, job->config->level);
    if (!isnan(p))
        estimate->interval.p = p;
}

static void run_bootstrap(struct bootstrap *job)
{
    job->resamples = (size_t)job->config->resamples;
    job->population = job->result->evaluation->evaluator->population(job->result->state);
    job->values = allocate(job->count * job->resamples, sizeof *job->values);
    pool_run(run_task, job, divide_up(job->resamples, RESAMPLES_PER_TASK));
    for (size_t i = 0; i < job->count; i++)
        conclude(job, job->estimates[i], job->values + i * job->resamples);
    free(job->values);
    free(job->population.order);
}

/* Returns whether the interval is complete without the bootstrap. The exact methods take each row
 * as independent, so none of them serves units. */
static bool infer(const struct bootstrap *job, struct estimate *estimate)
{
    const struct evaluator *evaluator = job->result->evaluation->evaluator;
    const struct measure *measure = estimate->measure;
    if (measure->type != FIGURE || isnan(estimate->value - estimate->other))
        return true;
    if (job->units)
        return job->units->count < 2;
    if (measure->trials && !job->other) {
        double trials = analysis_field(job->result->analysis, measure->trials);
        estimate->interval = interval_wilson(estimate->value, trials, job->config->level);
        return true;
    }
    return evaluator->infer &&
           evaluator->infer(measure, job->result, job->other, &estimate->interval);
}

static double value_of(const struct result *result, const struct measure *measure)
{
    return measure->type == POSITIVE_CLASS ? NAN : analysis_field(result->analysis, measure->field);
}

static void add_to_means(struct estimate *estimate)
{
    if (isnan(estimate->value) || isnan(estimate->other))
        return;
    sample_stats_add(&estimate->values, estimate->value);
    sample_stats_add(&estimate->others, estimate->other);
    sample_stats_add(&estimate->differences, estimate->value - estimate->other);
}

void estimate_group(struct scorecard *card, const struct result *result, const struct result *other)
{
    const struct units *units = result->groups->units;
    struct bootstrap job = {.config = card->config,
                            .result = result,
                            .other = other,
                            .units = units ? &units[result->group] : NULL,
                            .estimates = allocate(card->count, sizeof(struct estimate *))};
    if (job.units && job.units->count == 1)
        groups_warn(result, "there is only one unit, so the intervals are nan");
    else if (job.units && job.units->count < ENOUGH_UNITS)
        groups_warn(result, "with only %zu units, the intervals are probably too narrow",
                    job.units->count);
    for (size_t i = 0; i < card->count; i++) {
        struct estimate *estimate = &card->estimates[i];
        if (!estimate->used)
            continue;
        estimate->value = value_of(result, estimate->measure);
        estimate->other = other ? value_of(other, estimate->measure) : 0;
        estimate->interval = (struct interval){NAN, NAN, NAN};
        if (card->config->mean)
            add_to_means(estimate);
        else if (estimate->needs_interval && !infer(&job, estimate))
            job.estimates[job.count++] = estimate;
    }
    if (job.count)
        run_bootstrap(&job);
    free(job.estimates);
    card->groups++;
}

void estimate_means(struct scorecard *card)
{
    if (card->groups == 1)
        warning("--mean has only one group, so the standard deviations are nan");
    for (size_t i = 0; i < card->count; i++) {
        struct estimate *estimate = &card->estimates[i];
        size_t defined = estimate->values.count;
        if (estimate->used && defined < card->groups)
            warning("%s is nan in %zu of %zu groups, which are left out of its mean",
                    estimate->measure->name, card->groups - defined, card->groups);
        estimate->value = sample_stats_mean(&estimate->values);
        estimate->other = sample_stats_mean(&estimate->others);
        estimate->interval = interval_student(&estimate->differences, card->config->level);
    }
}
