#include "explain/importance.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/random.h"
#include "metrics/interval.h"

#include <stdlib.h>

enum { AFFORDABLE_ROWS = 10000 };

struct importance {
    size_t input;
    double value, low, high;
};

struct job {
    const struct subject *subject;
    struct subset rows;
    size_t repeats;
    double level;
    double weight;  /* of all the rows */
    double *losses; /* of each row as it is */
    struct importance *results;
};

/* One column's work. */
struct shuffle {
    const struct job *job;
    double *rises; /* of each row's loss, a mean over the repeats */
};

static double weight_of(const struct job *job, size_t i)
{
    return dataset_weight(job->rows.dataset, job->rows.rows[i]);
}

static double row_loss(const struct job *job, size_t i, const double *result)
{
    const struct output *output = subject_output(job->subject);
    return scoring_usual(output)->loss(output, result,
                                       subset_target(job->rows, i, job->subject->target));
}

static void add_rise(void *context, size_t i, const double *result)
{
    const struct shuffle *shuffle = context;
    const struct job *job = shuffle->job;
    shuffle->rises[i] += (row_loss(job, i, result) - job->losses[i]) / (double)job->repeats;
}

/* The interval is normal, from the variance over rows of each row's influence, which holds the luck
 * of its shuffles too. For sqrt(after) - sqrt(before) that takes the slopes of the two roots. */
static struct importance conclude(const struct job *job, const double *rises)
{
    double n = (double)job->rows.count, before = 0, rise = 0, squares = 0;
    for (size_t i = 0; i < job->rows.count; i++) {
        before += weight_of(job, i) * job->losses[i] / job->weight;
        rise += weight_of(job, i) * rises[i] / job->weight;
    }
    bool roots = scoring_usual(subject_output(job->subject))->rooted;
    double after = MAX(before + rise, 0), value = roots ? sqrt(after) - sqrt(before) : rise;
    double slope_before = !roots ? 1 : before > 0 ? 0.5 / sqrt(before) : 0;
    double slope_after = !roots ? 1 : after > 0 ? 0.5 / sqrt(after) : 0;
    for (size_t i = 0; i < job->rows.count; i++) {
        double influence = slope_after * (rises[i] - rise) +
                           (slope_after - slope_before) * (job->losses[i] - before);
        influence *= weight_of(job, i) * n / job->weight;
        squares += influence * influence;
    }
    struct interval interval = interval_normal(value, squares / n / (n - 1), job->level);
    return (struct importance){.value = value, .low = interval.low, .high = interval.high};
}

/* Lists the rows that give their values away, each about as often as its weight says. */
static void draw_donors(const struct job *job, struct random *random, size_t *donors)
{
    double step = job->weight / (double)job->rows.count, offset = random_uniform(random);
    size_t *order = random_order(random, job->rows.count);
    double reached = weight_of(job, order[0]);
    for (size_t k = 0, i = 0; k < job->rows.count; k++) {
        while (reached <= ((double)k + offset) * step && i + 1 < job->rows.count)
            reached += weight_of(job, order[++i]);
        donors[k] = job->rows.rows[order[i]];
    }
    free(order);
}

static void shuffle_column(void *context, size_t index)
{
    const struct job *job = context;
    const struct input_column *input = &job->subject->inputs[index];
    const struct grid *grid = &job->rows.dataset->inputs;
    struct shuffle shuffle = {job, allocate(job->rows.count, sizeof *shuffle.rises)};
    struct probe probe = probe_new(job->subject, add_rise, &shuffle);
    struct random random = random_start(job->subject->seed, 1 + index);
    size_t *donors = duplicate(job->rows.rows, job->rows.count, sizeof *donors);
    for (size_t repeat = 0; repeat < job->repeats; repeat++) {
        if (job->rows.dataset->weights)
            draw_donors(job, &random, donors);
        random_shuffle(&random, donors, job->rows.count);
        for (size_t i = 0; i < job->rows.count; i++) {
            struct grid_row row = grid_row(grid, job->rows.rows[i]),
                            donor = grid_row(grid, donors[i]);
            if (!input_is_same(input, row, donor))
                input_copy(input, donor, probe_add(&probe, row, i));
        }
        progress_advance(1);
    }
    probe_flush(&probe);
    job->results[index] = conclude(job, shuffle.rises);
    job->results[index].input = index;
    probe_free(&probe);
    free(donors);
    free(shuffle.rises);
}

static int greatest_first(const void *first, const void *second)
{
    const struct importance *a = first, *b = second;
    return a->value != b->value ? (a->value < b->value) - (a->value > b->value)
                                : (a->input > b->input) - (a->input < b->input);
}

static void write_table(const struct job *job, struct writer *out)
{
    if (job->subject->target == 0) {
        writer_word(out, "column\timportance\tlow\thigh");
        subject_end_header(job->subject, out);
    }
    for (size_t i = 0; i < job->subject->input_count; i++) {
        const struct importance *one = &job->results[i];
        const struct column *column = job->subject->inputs[one->input].column;
        writer_column_name(out, column->name, column->position);
        writer_number(out, one->value + 0.0);
        writer_number(out, one->low + 0.0);
        writer_number(out, one->high + 0.0);
        subject_end_row(job->subject, out);
    }
}

static struct subset choose_rows(const struct subject *subject, const struct dataset *table)
{
    struct subset all = dataset_all(table), known = subset_with_target(all, subject->target);
    struct subset usable = subset_usable(known);
    size_t lacking = all.count - known.count;
    if (usable.count < 2 || subject->sample == 1)
        die("importance needs two rows or more that have the true target; --per-row and --effect "
            "need no target");
    if (lacking)
        warning("skipped %zu row%s without a truth", lacking, plural((double)lacking));
    if (scoring_usual(subject_output(subject)) == &error_rate)
        note("the model gives no probabilities, so the loss is the share of wrong classes");
    struct subset rows =
        subject_sample(subject, usable, AFFORDABLE_ROWS, "importance is measured on");
    free(usable.rows);
    free(known.rows);
    free(all.rows);
    return rows;
}

void importance_write(const struct subject *subject, const struct dataset *table, size_t repeats,
                      double level, struct writer *out)
{
    struct job job = {.subject = subject,
                      .rows = choose_rows(subject, table),
                      .repeats = repeats,
                      .level = level};
    double *results = subject_predict(subject, job.rows);
    job.weight = subset_weight(job.rows);
    job.losses = allocate(job.rows.count, sizeof *job.losses);
    job.results = allocate(subject->input_count, sizeof *job.results);
    for (size_t i = 0; i < job.rows.count; i++)
        job.losses[i] = row_loss(&job, i, results + i * model_result_width(subject->model));
    progress_start("shuffling", (double)(subject->input_count * repeats));
    pool_run(shuffle_column, &job, subject->input_count);
    progress_end();
    qsort(job.results, subject->input_count, sizeof *job.results, greatest_first);
    write_table(&job, out);
    free(results);
    free(job.results);
    free(job.losses);
    free(job.rows.rows);
}
