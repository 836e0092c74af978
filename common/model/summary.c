#include "model/summary.h"

#include "base/memory.h"
#include "base/pool.h"
#include "data/column_stats.h"
#include "predict/predictor.h"

#include <stdlib.h>

#define MIN_REACH 3    /* from the range to a fence, in ranges */
#define TAIL_REACH 2   /* the same, for each unit of a tail's length */
#define FEW_VALUES 30  /* so few show little of a tail, and double the reach */
#define INNER_REACH 10 /* from a decile to an inner fence, in distances between the deciles */

enum { DECILE = 2, MEDIAN = SUMMARY_TAILS - 1, MAX_PREDICTED = 1024 };

const double summary_tails[SUMMARY_TAILS] = {0, 0.01, 0.1, 0.25, 0.5};

struct column_summary summary_of_range(double rows, double low, double high)
{
    struct column_summary column = {.rows = rows, .sampled = rows, .range_only = true};
    for (size_t i = 0; i < SUMMARY_TAILS; i++) {
        column.low[i] = low;
        column.high[i] = high;
    }
    return column;
}

/* It removes the zeros from the sample. */
static struct column_summary summarise_numbers(const struct column_stats *stats, double rows)
{
    struct column_summary column = summary_of_range(rows, stats->low, stats->high);
    size_t count = 0;
    for (size_t i = 0; i < stats->sampled; i++)
        if (stats->sample[i] != 0)
            stats->sample[count++] = stats->sample[i];
    for (size_t i = 1; i < SUMMARY_TAILS && count; i++) {
        size_t beyond = (size_t)(summary_tails[i] * (double)(count - 1));
        column.low[i] = stats->sample[beyond];
        column.high[i] = stats->sample[count - 1 - beyond];
    }
    column.range_only = false;
    column.sampled = (double)count;
    column.shares[SHARE_NONZERO] = (double)count / (double)stats->sampled * stats->count / rows;
    column.shares[SHARE_ZERO] = MAX(stats->count / rows - column.shares[SHARE_NONZERO], 0);
    return column;
}

/* A text's words, or a category as a bag of one in `single`. */
static struct bag bag_of(const struct column *column, double value, struct bag_entry *single)
{
    *single = (struct bag_entry){.id = (uint32_t)value};
    return column->bags ? bags_get(column->bags, value) : (struct bag){single, single + 1};
}

/* Good and Turing's estimate: the rows whose category, or whose every word, is in no other row. */
static double count_lonely(struct subset rows, const struct column *column)
{
    uint32_t *counts = allocate(labels_count(column->labels), sizeof *counts);
    struct bag_entry single;
    double lonely = 0;
    for (int counted = 0; counted < 2; counted++) {
        for (size_t i = 0; i < rows.count; i++) {
            double value = dataset_value(rows.dataset, rows.rows[i], column);
            if (isnan(value) || value < 0)
                continue;
            bool shared = false;
            for (struct bag bag = bag_of(column, value, &single); bag.at < bag.end; bag.at++) {
                counts[bag.at->id] += !counted;
                shared |= counts[bag.at->id] > 1;
            }
            lonely += counted && !shared;
        }
    }
    free(counts);
    return lonely;
}

struct job {
    struct subset rows, sample;
    const struct column **inputs; /* by slot; NULL where a column was left out */
    struct summary summary;
};

static void summarise_strip(void *context, size_t strip)
{
    const struct job *job = context;
    size_t first = strip * STATS_STRIP, count = MIN(STATS_STRIP, job->summary.slots - first);
    double rows = (double)job->rows.count;
    struct column_stats stats[STATS_STRIP];
    stats_of_inputs(job->rows, job->sample, first, count, stats);
    for (size_t i = 0; i < count; i++) {
        const struct column *input = job->inputs[first + i];
        struct column_summary *column = &job->summary.columns[first + i];
        if (!input)
            continue;
        bool numeric = !input->labels && !input->bags && stats[i].sampled;
        *column = numeric ? summarise_numbers(&stats[i], rows) : summary_of_range(rows, NAN, NAN);
        column->shares[SHARE_MISSING] = 1 - stats[i].count / rows;
        if (input->labels)
            column->shares[SHARE_UNSEEN] = count_lonely(job->rows, input) / rows;
    }
    free(stats->sample);
}

void summary_add_prediction(struct summary *summary, size_t id, struct prediction_summary moments)
{
    for (; summary->prediction_count <= id; summary->prediction_count++) {
        summary->predictions =
            grow(summary->predictions, summary->prediction_count, sizeof moments);
        summary->predictions[summary->prediction_count] = (struct prediction_summary){0};
    }
    summary->predictions[id].mean += moments.mean;
    summary->predictions[id].deviation += moments.deviation;
}

/* Of values[count][stride]. They are rounded, so that the last bits of no libm reach the model. */
static struct prediction_summary moments_of(const double *values, size_t count, size_t stride)
{
    double mean = 0, variance = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i * stride] / (double)count;
    for (size_t i = 0; i < count; i++)
        variance += (values[i * stride] - mean) * (values[i * stride] - mean) / (double)count;
    double deviation = MAX(sqrt(variance), 1e-6 * fabs(mean));
    double step = deviation > 0 ? ldexp(1, ilogb(deviation) - 8) : 1;
    return (struct prediction_summary){round(mean / step) * step, round(deviation / step) * step};
}

static void summarise_predictions(struct summary *summary, const struct model *model,
                                  struct subset sample)
{
    struct details details = {DETAIL_SCORES};
    size_t width = predictor_width(model, details), count = MIN(sample.count, MAX_PREDICTED);
    for (size_t i = 0; i < count; i++)
        sample.rows[i] = sample.rows[i * sample.count / count];
    sample.count = count;
    double *results = predictor_run_all(model, details, sample);
    summary->models = 1;
    for (size_t i = width > 1; i < width; i++) {
        struct prediction_summary moments = moments_of(results + i, count, width);
        summary->models &= isfinite(moments.mean + moments.deviation) != 0;
        summary_add_prediction(summary, i ? model->classes.ids[i - 1] : 0, moments);
    }
    free(results);
}

/* Only features store labels. So where no network takes a column, all of its labels are unseen. */
static void expect_unseen(struct summary *summary, const struct model *model)
{
    bool *taken = allocate(summary->slots, sizeof *taken);
    for (const struct group *group = model->groups; group < model->groups + model->group_count;
         group++)
        for (size_t i = 0; i < group->encoder.count; i++)
            taken[group->encoder.features[i].slot] = true;
    for (size_t slot = 0; slot < summary->slots; slot++)
        if (!taken[slot])
            summary->columns[slot].shares[SHARE_UNSEEN] = 1;
    free(taken);
}

struct summary summary_of(const struct model *model, struct subset rows)
{
    const struct schema *schema = &model->schema;
    struct job job = {
        .rows = rows,
        .sample = stats_draw_sample(rows),
        .inputs = allocate(schema->slots, sizeof *job.inputs),
        .summary = {allocate(schema->slots, sizeof *job.summary.columns), schema->slots},
    };
    for (size_t i = 0; i < schema->count; i++)
        if (schema->columns[i].role == ROLE_INPUT)
            job.inputs[schema->columns[i].slot] = &schema->columns[i];
    pool_run(summarise_strip, &job, divide_up(schema->slots, STATS_STRIP));
    expect_unseen(&job.summary, model);
    summarise_predictions(&job.summary, model, job.sample);
    free(job.inputs);
    free(job.sample.rows);
    return job.summary;
}

void summary_free(struct summary *summary)
{
    free(summary->columns);
    free(summary->predictions);
}

static void widen(struct column_summary *summary, struct column_summary other)
{
    if (other.rows == 0)
        return;
    if (summary->rows == 0)
        *summary = other;
    bool has_range = !isnan(summary->low[0]);
    if (!isnan(other.low[0]))
        summary->range_only = other.range_only || (has_range && summary->range_only);
    summary->rows = MAX(summary->rows, other.rows);
    summary->sampled = MAX(summary->sampled, other.sampled);
    for (size_t i = 0; i < SHARE_COUNT; i++)
        summary->shares[i] = MAX(summary->shares[i], other.shares[i]);
    for (size_t i = 0; i < SUMMARY_TAILS; i++) {
        summary->low[i] = fmin(summary->low[i], other.low[i]);
        summary->high[i] = fmax(summary->high[i], other.high[i]);
    }
}

void summary_add_column(struct summary *summary, size_t slot, struct column_summary other)
{
    for (; summary->slots <= slot; summary->slots++) {
        summary->columns = grow(summary->columns, summary->slots, sizeof other);
        summary->columns[summary->slots] = (struct column_summary){0};
    }
    widen(&summary->columns[slot], other);
}

void summary_include(struct summary *summary, const struct summary *earlier)
{
    for (size_t slot = 0; slot < summary->slots; slot++)
        widen(&summary->columns[slot], summary_column(earlier, slot));
}

struct column_summary summary_column(const struct summary *summary, size_t slot)
{
    bool known = slot < summary->slots && summary->columns[slot].rows > 0;
    return known ? summary->columns[slot] : summary_of_range(0, NAN, NAN);
}

/* A tail's length is the distance from the median to its end, over that to its decile: about 2 for
 * normal values, and 10 or more for incomes. The longer it is, the farther new values will go.
 * And among many columns, some have shown only a small part of their tail. */
static double reach(const double *quantiles, double sampled, size_t columns)
{
    double to_end = fabs(quantiles[0] - quantiles[MEDIAN]);
    double to_decile = fabs(quantiles[DECILE] - quantiles[MEDIAN]);
    double length = to_decile > 0 ? to_end / to_decile : 0;
    return MAX(TAIL_REACH * length, MIN_REACH) *
           (1 + FEW_VALUES * sqrt((double)columns) / (sampled + 1));
}

/* Dates go on, so their range counts as a year at least. A constant has its own size for one. */
struct fences summary_fences(const struct summary *summary, const struct column *column)
{
    struct column_summary seen = summary_column(summary, column->slot);
    double low = seen.low[0], high = seen.high[0], range = high - low;
    if (seen.range_only)
        return (struct fences){-INFINITY, INFINITY};
    if (column->type == TYPE_DATE)
        range = MAX(range, 366.0 * SECONDS_PER_DAY);
    else if (range == 0)
        range = MAX(fabs(low), 1);
    return (struct fences){low - range * reach(seen.low, seen.sampled, summary->slots),
                           high + range * reach(seen.high, seen.sampled, summary->slots)};
}

struct fences summary_inner_fences(const struct summary *summary, const struct column *column)
{
    struct column_summary seen = summary_column(summary, column->slot);
    struct fences outer = summary_fences(summary, column);
    double low = seen.low[DECILE], high = seen.high[DECILE];
    if (seen.shares[SHARE_ZERO] >= summary_tails[DECILE]) {
        low = MIN(low, 0);
        high = MAX(high, 0);
    }
    if (seen.range_only || low == high)
        return outer;
    return (struct fences){MAX(outer.low, low - INNER_REACH * (high - low)),
                           MIN(outer.high, high + INNER_REACH * (high - low))};
}

struct prediction_summary summary_prediction(const struct summary *summary, size_t id)
{
    if (!summary->models || id >= summary->prediction_count)
        return (struct prediction_summary){NAN, NAN};
    return (struct prediction_summary){summary->predictions[id].mean / (double)summary->models,
                                       summary->predictions[id].deviation /
                                           (double)summary->models};
}
