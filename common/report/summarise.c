#include "report/summarise.h"

#include "base/memory.h"
#include "base/pool.h"
#include "data/column_stats.h"
#include "predict/predictor.h"
#include "split/timeline.h"

#include <stdlib.h>

enum { MAX_PREDICTED = 1024 }; /* rows */
enum { MAX_SEASONS = 48, MIN_SEASON_ROWS = 28, MAX_SEASON_ROWS = 512 };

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
    size_t width = model_result_width(model), targets = model->schema.target_count;
    size_t count = MIN(sample.count, MAX_PREDICTED);
    for (size_t i = 0; i < count; i++)
        sample.rows[i] = sample.rows[i * sample.count / count];
    sample.count = count;
    double *results = predictor_run_all(model, (struct details){DETAIL_SCORES}, sample);
    for (size_t t = 0; t < targets; t++) {
        struct target_summary *sums = summary_add_target(summary, t);
        bool finite = true;
        for (size_t i = width > 1; i < width; i++) {
            struct prediction_summary moments =
                moments_of(results + t * width + i, count, targets * width);
            finite &= isfinite(moments.mean + moments.deviation) != 0;
            summary_add_prediction(sums, i ? model->outputs[t].classes.ids[i - 1] : 0, moments);
        }
        sums->count = finite ? sums->count : 0;
    }
    free(results);
}

/* Only features store labels. So where no network takes a column, all of its labels are unseen. */
static void expect_unseen(struct summary *summary, const struct model *model)
{
    bool *taken = allocate(summary->slots, sizeof *taken);
    for (const struct committee *committee = model->committees;
         committee < model->committees + model->committee_count; committee++)
        for (size_t i = 0; i < committee->encoder.count; i++)
            taken[committee->encoder.features[i].slot] |=
                !committee->encoder.features[i].part_count;
    for (size_t slot = 0; slot < summary->slots; slot++)
        if (!taken[slot])
            summary->columns[slot].shares[SHARE_UNSEEN] = 1;
    free(taken);
}

struct summary summarise_inputs(struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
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
    free(job.inputs);
    free(job.sample.rows);
    return job.summary;
}

/* The dates that order the rows, or else the first ones; or NULL. */
static const struct column *find_dates(const struct dataset *dataset)
{
    const struct column *dates = timeline_column(dataset);
    for (size_t i = 0; i < dataset->schema.count && !dates; i++)
        if (dataset->schema.columns[i].role == ROLE_INPUT &&
            dataset->schema.columns[i].type == TYPE_DATE)
            dates = &dataset->schema.columns[i];
    return dates;
}

/* New rows mostly come from one short stretch of time. So each such stretch of the table counts as
 * a table of its own, and rows like those of any of them are usual. */
static void include_seasons(struct summary *summary, struct subset all)
{
    struct dataset dated = *all.dataset;
    dated.time = find_dates(all.dataset);
    size_t seasons = dated.time ? MIN(all.count / MIN_SEASON_ROWS, MAX_SEASONS) : 0;
    if (seasons < 2)
        return;
    struct timeline timeline = timeline_of((struct subset){&dated, all.rows, all.count});
    struct subset rows = subset_copy(all);
    for (size_t i = 0; i < all.count; i++)
        rows.rows[i] = all.rows[timeline.places[i]];
    for (size_t i = 0; i < seasons; i++) {
        size_t first = i * all.count / seasons, end = (i + 1) * all.count / seasons;
        struct subset sample = stats_draw_rows(
            (struct subset){all.dataset, rows.rows + first, end - first}, MAX_SEASON_ROWS);
        struct summary season = summarise_inputs(sample);
        for (size_t slot = 0; slot < season.slots; slot++)
            season.columns[slot].shares[SHARE_UNSEEN] = 0; /* the other seasons' labels are known */
        summary_include(summary, &season);
        summary_free(&season);
        free(sample.rows);
    }
    timeline_free(&timeline);
    free(rows.rows);
}

struct summary summarise(const struct model *model, struct subset rows)
{
    struct summary summary = summarise_inputs(rows);
    struct subset sample = stats_draw_sample(rows);
    include_seasons(&summary, rows);
    expect_unseen(&summary, model);
    summarise_predictions(&summary, model, sample);
    free(sample.rows);
    return summary;
}
