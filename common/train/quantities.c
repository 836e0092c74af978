#include "train/quantities.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

#define SQUASH 3

/* Quantiles come from a sample. A strip of columns is read together, for the cache's sake. */
enum { SAMPLE_VALUES = 1 << 20, MAX_SAMPLE = 8192, MIN_SAMPLE = 1024, STRIP = 64 };

/* Of the values that are not missing. The sums are of their distances from the median. */
struct profile {
    double *sample; /* sorted */
    size_t sampled;
    double median, count, sum, squares, low, high;
};

struct job {
    struct model *model;
    const struct examples *examples;
    const struct recipe *recipe;
    struct subset rows, sample;
    size_t *columns; /* of each input */
};

static double quantile(const struct profile *profile, double share)
{
    return sort_quantile(profile->sample, profile->sampled, share);
}

static ALWAYS_INLINE void observe(struct profile *profile, double x)
{
    if (isnan(x))
        return;
    profile->count++;
    profile->sum += x - profile->median;
    profile->squares += (x - profile->median) * (x - profile->median);
    profile->low = MIN(profile->low, x);
    profile->high = MAX(profile->high, x);
}

static double mean(const struct profile *profile)
{
    return profile->median + profile->sum / profile->count;
}

static double deviation(const struct profile *profile)
{
    double offset = profile->sum / profile->count;
    double variance = profile->squares / profile->count - offset * offset;
    return variance > 0 && isfinite(variance) ? sqrt(variance)
                                              : profile->high / 2 - profile->low / 2;
}

static double robust_spread(const struct profile *profile)
{
    double spread = quantile(profile, 0.75) - quantile(profile, 0.25);
    if (spread > 0)
        return spread;
    double sum = 0, others = 0;
    for (size_t i = 0; i < profile->sampled; i++) {
        sum += fabs(profile->sample[i] - profile->median);
        others += profile->sample[i] != profile->median;
    }
    return others > 0 ? sum / others / 2 : profile->high / 2 - profile->low / 2;
}

static float squashed(const struct column *column, double x)
{
    double u = (x - column->centre) / column->scale / column->squash;
    return (float)(column->squash * (fabs(u) < 1e18 ? u / sqrt(1 + u * u) : copysign(1, u)));
}

static void learn_bins(struct column *column, const struct profile *profile, size_t bins)
{
    size_t count = 0;
    column->edges = allocate(bins + 1, sizeof *column->edges);
    for (size_t i = 0; i <= bins; i++) {
        float edge = squashed(column, profile->sample[i * (profile->sampled - 1) / bins]);
        if (!count || edge > column->edges[count - 1] + 1e-4f)
            column->edges[count++] = edge;
    }
    column->bins = count > 2 ? count - 1 : 0;
}

static void learn_input(struct column *column, const struct profile *profile, const struct job *job)
{
    int scale = job->recipe->scale;
    column->scale = 1;
    column->flagged = profile->count < (double)job->rows.count && scale == SCALE_ROBUST;
    if (profile->count == 0)
        return;
    column->fill = profile->median;
    if (scale == SCALE_NONE)
        return;
    bool robust = scale == SCALE_ROBUST && profile->sampled;
    double spread = robust ? robust_spread(profile) : deviation(profile);
    column->centre = robust || !isfinite(mean(profile)) ? profile->median : mean(profile);
    column->scale = spread > 1e-300 && isfinite(spread) ? spread : 1;
    column->squash = scale == SCALE_ROBUST ? SQUASH : 0;
    if (robust && job->recipe->bins > 1)
        learn_bins(column, profile, job->recipe->bins);
}

static void learn_strip(void *context, size_t strip)
{
    const struct job *job = context;
    const struct grid *inputs = &job->examples->inputs;
    size_t first = strip * STRIP, count = MIN(STRIP, inputs->width - first);
    double *samples = allocate(count * job->sample.count, sizeof *samples);
    struct profile profiles[STRIP];
    for (size_t i = 0; i < count; i++)
        profiles[i] =
            (struct profile){samples + i * job->sample.count, .low = INFINITY, .high = -INFINITY};

    for (size_t r = 0; r < job->sample.count; r++) {
        struct grid_row row = grid_row(inputs, job->sample.rows[r]);
        for (size_t i = 0; i < count; i++) {
            double x = profiles[i].sample[profiles[i].sampled] = grid_value(row, first + i);
            profiles[i].sampled += !isnan(x);
        }
    }
    for (struct profile *profile = profiles; profile < profiles + count; profile++) {
        sort_doubles(profile->sample, profile->sampled);
        profile->median = profile->sampled ? quantile(profile, 0.5) : 0;
    }
    for (size_t r = 0; r < job->rows.count; r++) {
        struct grid_row row = grid_row(inputs, job->rows.rows[r]);
        for (size_t i = 0; i < count; i++)
            observe(&profiles[i], grid_value(row, first + i));
    }
    for (size_t i = 0; i < count; i++) {
        struct column *column = &job->model->columns[job->columns[first + i]];
        if (column->role == ROLE_INPUT && !column->labels)
            learn_input(column, &profiles[i], job);
    }
    free(samples);
}

/* A bounded output gets the target's range in the middle eight tenths of its own. */
static void learn_target(struct column *column, const struct job *job)
{
    const double *targets = job->examples->targets;
    const struct activation *output = job->recipe->output;
    struct profile profile = {
        .median = targets[job->rows.rows[0]], .low = INFINITY, .high = -INFINITY};
    for (size_t r = 0; r < job->rows.count; r++)
        observe(&profile, targets[job->rows.rows[r]]);
    if (profile.low == profile.high)
        warning("the target is %g in every training row", profile.low);
    bool bounded = output->shape == SHAPE_SIGMOID;
    double spread =
        bounded ? (profile.high - profile.low) / (0.8 * (1 - output->low)) : deviation(&profile);
    column->scale = spread > 1e-300 ? spread : 1;
    column->centre =
        bounded ? profile.low / 2 + profile.high / 2 - column->scale * (1 + output->low) / 2
                : mean(&profile);
    if (!isfinite(column->scale + column->centre))
        die("the target's values are too large to scale");
}

/* One row at random from each of equal stretches, so that no period in the rows can bias it. */
static struct subset draw_sample(struct subset rows, size_t width)
{
    size_t count = MIN(rows.count, MAX(MIN(SAMPLE_VALUES / width, MAX_SAMPLE), MIN_SAMPLE));
    struct subset sample = {allocate(count, sizeof *sample.rows), count};
    struct random random = random_start(0, 0);
    for (size_t i = 0; i < count; i++) {
        size_t first = i * rows.count / count, end = (i + 1) * rows.count / count;
        sample.rows[i] = rows.rows[first + random_below(&random, end - first)];
    }
    return sample;
}

void quantities_learn(struct model *model, const struct examples *examples, struct subset rows,
                      const struct recipe *recipe)
{
    size_t width = examples->inputs.width;
    struct job job = {model,
                      examples,
                      recipe,
                      rows,
                      draw_sample(rows, MAX(width, 1)),
                      allocate(width, sizeof *job.columns)};
    for (size_t i = 0, input = 0; i < examples->width; i++)
        if (examples->columns[i].role == ROLE_INPUT)
            job.columns[input++] = i;
    pool_run(learn_strip, &job, divide_up(width, STRIP));
    if (examples_task(examples) == TASK_REGRESS)
        learn_target(&model->columns[model->target], &job);
    free(job.sample.rows);
    free(job.columns);
}
