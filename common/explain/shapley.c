#include "explain/shapley.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/random.h"

#include <stdlib.h>

enum { PARTS_PER_THREAD = 4 };

struct job {
    const struct subject *subject;
    const struct shapley_config *config;
    struct subset rows;
    double *own, *background; /* their results */
    size_t width;             /* of a result */
    double weight;            /* of the whole background */
    double *values;
};

/* One row's work. */
struct explanation {
    const struct job *job;
    struct grid_row row;
    size_t column;  /* of a result, that is explained */
    double *values; /* of each input */
    double *worth;  /* of each set, where all are taken */
};

/* The share of a background row in the mean. */
static double share_of(const struct job *job, size_t b)
{
    struct subset background = job->config->background;
    return dataset_weight(background.dataset, background.rows[b]) / job->weight;
}

/* The tag is set * background rows + background row. */
static void add_worth(void *context, size_t tag, const double *result)
{
    const struct explanation *explanation = context;
    size_t rows = explanation->job->config->background.count;
    explanation->worth[tag / rows] +=
        share_of(explanation->job, tag % rows) * result[explanation->column];
}

/* value(i) = the sum over the sets S without i of (worth(S + i) - worth(S)) / (n C(n - 1, |S|)) */
static void explain_exactly(struct explanation *explanation, struct probe *probe)
{
    const struct subject *subject = explanation->job->subject;
    struct subset background = explanation->job->config->background;
    size_t inputs = subject->input_count, sets = (size_t)1 << inputs;
    double weights[SHAPLEY_MAX_EXACT] = {1 / (double)inputs};
    explanation->worth = allocate(sets, sizeof *explanation->worth);
    for (size_t size = 1; size < inputs; size++)
        weights[size] = weights[size - 1] * (double)size / (double)(inputs - size);
    for (size_t set = 0; set < sets; set++) {
        for (size_t b = 0; b < background.count; b++) {
            double *values =
                probe_add(probe, grid_row(&background.dataset->inputs, background.rows[b]),
                          set * background.count + b);
            for (size_t i = 0; i < inputs; i++)
                if (set >> i & 1)
                    input_copy(&subject->inputs[i], explanation->row, values);
        }
    }
    probe_flush(probe);
    for (size_t set = 0; set < sets; set++)
        for (size_t i = 0; i < inputs; i++)
            if (!(set >> i & 1))
                explanation->values[i] +=
                    weights[__builtin_popcountll(set)] *
                    (explanation->worth[set | (size_t)1 << i] - explanation->worth[set]);
    free(explanation->worth);
}

/* A row on the way counts for the input that was changed to reach it, and against the next. The tag
 * is (background row * inputs + that input) * inputs + the next. */
static void add_step(void *context, size_t tag, const double *result)
{
    const struct explanation *explanation = context;
    const struct job *job = explanation->job;
    size_t inputs = job->subject->input_count;
    double share = share_of(job, tag / inputs / inputs) / (double)job->config->orders;
    explanation->values[tag / inputs % inputs] += share * result[explanation->column];
    explanation->values[tag % inputs] -= share * result[explanation->column];
}

/* From a background row to the explained one, an input at a time. The results at both ends are
 * known, and an input that has one value in both is passed over. */
static void walk(const struct explanation *explanation, struct probe *probe, size_t b,
                 const size_t *order, const double *own, double *current)
{
    const struct job *job = explanation->job;
    const struct subject *subject = job->subject;
    struct subset background = job->config->background;
    struct grid_row start = grid_row(&background.dataset->inputs, background.rows[b]);
    double share = share_of(job, b) / (double)job->config->orders;
    size_t last = NOT_FOUND;
    for (size_t slot = 0; slot < probe->slots; slot++)
        current[slot] = grid_value(start, slot);
    for (const size_t *next = order; next < order + subject->input_count; next++) {
        if (input_is_same(&subject->inputs[*next], start, explanation->row))
            continue;
        if (last == NOT_FOUND)
            explanation->values[*next] -=
                share * job->background[b * job->width + explanation->column];
        else
            probe_add(probe, (struct grid_row){current, AS_DOUBLES},
                      (b * subject->input_count + last) * subject->input_count + *next);
        input_copy(&subject->inputs[last = *next], explanation->row, current);
    }
    if (last != NOT_FOUND)
        explanation->values[last] += share * own[explanation->column];
}

static void reverse(size_t *items, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        size_t item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
}

/* Every other order is the one before it backwards, which cancels much of the noise. */
static void explain_by_sampling(struct explanation *explanation, struct probe *probe, size_t row,
                                const double *own)
{
    const struct job *job = explanation->job;
    size_t inputs = job->subject->input_count,
           walks = job->config->background.count * job->config->orders;
    struct random random = random_start(job->subject->seed, 1 + row);
    size_t *order = random_order(&random, inputs);
    double *current = allocate(probe->slots, sizeof *current);
    for (size_t i = 0; i < walks; i++) {
        walk(explanation, probe, i / job->config->orders, order, own, current);
        if (i % 2)
            random_shuffle(&random, order, inputs);
        else
            reverse(order, inputs);
    }
    probe_flush(probe);
    free(current);
    free(order);
}

static void explain_row(struct explanation *explanation, struct probe *probe, size_t i)
{
    const struct job *job = explanation->job;
    const struct vocabulary *classes = &subject_output(job->subject)->classes;
    const double *own = job->own + i * job->width;
    double *values = job->values + i * (SHAPLEY_FIRST_INPUT + job->subject->input_count);
    size_t class = job->config->positive, background = job->config->background.count;
    class = class == NOT_FOUND ? vocabulary_place(classes, *own) : class;
    explanation->row = grid_row(&job->rows.dataset->inputs, job->rows.rows[i]);
    explanation->column = classes->count ? 1 + class : 0;
    explanation->values = values + SHAPLEY_FIRST_INPUT;
    values[SHAPLEY_CLASS] = classes->count ? (double)classes->ids[class] : NAN;
    for (size_t b = 0; b < background; b++)
        values[SHAPLEY_BASE] +=
            share_of(job, b) * job->background[b * job->width + explanation->column];
    if (job->config->orders)
        explain_by_sampling(explanation, probe, job->rows.rows[i], own);
    else
        explain_exactly(explanation, probe);
    progress_advance(1);
}

static void explain_part(void *context, size_t part)
{
    const struct job *job = context;
    struct explanation explanation = {.job = job};
    struct probe probe =
        probe_new(job->subject, job->config->orders ? add_step : add_worth, &explanation);
    size_t parts = MIN(job->rows.count, PARTS_PER_THREAD * pool_threads());
    for (size_t i = part; i < job->rows.count; i += parts)
        explain_row(&explanation, &probe, i);
    probe_free(&probe);
}

double *shapley_values(const struct subject *subject, struct subset rows,
                       const struct shapley_config *config)
{
    struct job job = {
        .subject = subject,
        .config = config,
        .rows = rows,
        .own = subject_predict(subject, rows),
        .background = subject_predict(subject, config->background),
        .weight = subset_weight(config->background),
        .width = model_result_width(subject->model),
        .values =
            allocate(rows.count, (SHAPLEY_FIRST_INPUT + subject->input_count) * sizeof(double)),
    };
    pool_run(explain_part, &job, MIN(rows.count, PARTS_PER_THREAD * pool_threads()));
    free(job.own);
    free(job.background);
    return job.values;
}
