#include "explain/effect.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/sort.h"

#include <stdlib.h>

enum { PARTS = 64, MIN_ROWS = 20 };

struct axis {
    const struct column *column;
    double *points;
    size_t count;
};

static void list_categories(struct axis *axis, struct subset rows)
{
    const struct labels *labels = axis->column->labels;
    bool *occurs = allocate(labels_count(labels), sizeof *occurs);
    for (size_t i = 0; i < rows.count; i++) {
        double id = dataset_value(rows.dataset, rows.rows[i], axis->column);
        if (id >= 0)
            occurs[(size_t)id] = true;
    }
    size_t *ids = labels_sorted(labels, occurs, &axis->count);
    axis->points = allocate(axis->count, sizeof *axis->points);
    for (size_t i = 0; i < axis->count; i++)
        axis->points[i] = (double)ids[i];
    free(ids);
    free(occurs);
}

/* Dates go by whole seconds, or by whole days if the table's do. */
static void space_evenly(struct axis *axis, struct subset rows, struct fences fences, size_t points)
{
    double low = INFINITY, high = -INFINITY;
    double unit = axis->column->type == TYPE_DATE ? SECONDS_PER_DAY : 0;
    size_t wild = 0;
    for (size_t i = 0; i < rows.count; i++) {
        double x = dataset_value(rows.dataset, rows.rows[i], axis->column);
        if (x < fences.low || x > fences.high) {
            wild++;
            continue;
        }
        low = fmin(low, x);
        high = fmax(high, x);
        unit = unit > 0 && fabs(fmod(x, unit)) > 0 ? 1 : unit;
    }
    if (wild)
        note("%s: the grid leaves out %zu value%s far from most of the training values",
             column_title(axis->column), wild, plural((double)wild));
    axis->points = allocate(points, sizeof *axis->points);
    for (size_t i = 0; i < points && low <= high; i++) {
        double share = (double)i / (double)(points - 1),
               x = low == high ? low : low * (1 - share) + high * share;
        x = unit > 0 ? round(x / unit) * unit : x;
        if (!axis->count || x > axis->points[axis->count - 1])
            axis->points[axis->count++] = x;
    }
}

/* Whether one step of the grid holds most of these sorted values. */
static bool is_crowded(const struct axis *axis, const double *values, size_t count)
{
    double step = axis->count > 1 ? axis->points[1] - axis->points[0] : 0;
    for (size_t i = 0; i + count / 2 < count; i++)
        if (values[i + count / 2] - values[i] < step)
            return true;
    return false;
}

/* Replaces an even grid by the column's own values if they are few, or by its quantiles if most
 * rows would fall between two points. A few rows that all differ show neither. */
static void follow_values(struct axis *axis, struct subset rows, struct fences fences,
                          size_t points)
{
    double *values = allocate(rows.count, sizeof *values);
    size_t count = 0, distinct = 0;
    for (size_t i = 0; i < rows.count; i++) {
        values[count] = dataset_value(rows.dataset, rows.rows[i], axis->column);
        count += values[count] >= fences.low && values[count] <= fences.high;
    }
    sort_doubles(values, count);
    for (size_t i = 0; i < count; i++)
        distinct += i == 0 || values[i] != values[i - 1];
    size_t taken = distinct <= points ? count : points;
    if (distinct > 1 && (distinct <= points ? distinct < count : is_crowded(axis, values, count))) {
        axis->count = 0;
        for (size_t i = 0; i < taken; i++) {
            double x = values[i * (count - 1) / (taken - 1)];
            if (!axis->count || x > axis->points[axis->count - 1])
                axis->points[axis->count++] = x;
        }
    }
    free(values);
}

static struct axis make_axis(const struct subject *subject, const struct input_column *input,
                             struct subset rows, size_t points, bool alone)
{
    struct fences fences = summary_inner_fences(&subject->model->summary, input->column);
    struct axis axis = {.column = input->column};
    if (axis.column->bags || input->count > 1)
        die_usage("--effect cannot change %s, because %s; try --per-row", column_title(axis.column),
                  input->count > 1 ? "the joined models give it different types"
                                   : "it is free text");
    if (axis.column->labels)
        list_categories(&axis, rows);
    else
        space_evenly(&axis, rows, fences, points);
    if (alone && !axis.column->labels)
        follow_values(&axis, rows, fences, points);
    if (!axis.count)
        die("%s has no value that the model knows", column_title(axis.column));
    return axis;
}

struct job {
    const struct subject *subject;
    const char *positive;
    struct subset rows;
    struct axis *axes;
    size_t axis_count, points, width;
    double weight; /* of all the rows */
    double *means; /* [points][width] */
};

/* The last axis runs fastest. */
static double coordinate(const struct job *job, size_t point, size_t axis)
{
    size_t stride = axis + 1 < job->axis_count ? job->axes[axis + 1].count : 1;
    return job->axes[axis].points[point / stride % job->axes[axis].count];
}

static void add_result(void *context, size_t tag, const double *result)
{
    const struct job *job = context;
    size_t point = tag / job->rows.count, row = job->rows.rows[tag % job->rows.count];
    for (size_t i = 0; i < job->width; i++)
        job->means[point * job->width + i] +=
            dataset_weight(job->rows.dataset, row) * result[i] / job->weight;
}

static void run_part(void *context, size_t part)
{
    const struct job *job = context;
    struct probe probe = probe_new(job->subject, add_result, context);
    for (size_t point = job->points * part / PARTS; point < job->points * (part + 1) / PARTS;
         point++) {
        for (size_t i = 0; i < job->rows.count; i++) {
            double *values =
                probe_add(&probe, grid_row(&job->rows.dataset->inputs, job->rows.rows[i]),
                          point * job->rows.count + i);
            for (size_t axis = 0; axis < job->axis_count; axis++)
                values[job->axes[axis].column->slot] = coordinate(job, point, axis);
        }
        progress_advance(1);
    }
    probe_flush(&probe);
    probe_free(&probe);
}

/* The prediction comes first, and then the scores of the classes. */
static bool is_shown(const struct job *job, size_t column)
{
    return !column || !job->positive ||
           !strcmp(job->subject->columns.classes[column - 1], job->positive);
}

static void write_header(const struct job *job, struct writer *out)
{
    for (const struct axis *axis = job->axes; axis < job->axes + job->axis_count; axis++)
        writer_column_name(out, axis->column->name, axis->column->position);
    for (size_t i = 0; i < job->subject->columns.width; i++)
        if (is_shown(job, i))
            prediction_write_name(&job->subject->columns, i, out);
    subject_end_header(job->subject, out);
}

static void write_table(const struct job *job, struct writer *out)
{
    const struct subject *subject = job->subject;
    if (subject->target == 0)
        write_header(job, out);
    for (size_t point = 0; point < job->points; point++) {
        double *mean = job->means + point * job->width;
        *mean = output_decide(subject_output(subject), mean);
        for (size_t axis = 0; axis < job->axis_count; axis++)
            input_write_value(job->axes[axis].column, coordinate(job, point, axis), out);
        for (size_t i = 0; i < subject->columns.width; i++)
            if (is_shown(job, i))
                prediction_write(&subject->columns, subject->target, mean, i, out);
        subject_end_row(subject, out);
        writer_relieve(out);
    }
}

void effect_write(const struct subject *subject, const struct dataset *table, const size_t *inputs,
                  size_t count, size_t points, const char *positive, struct writer *out)
{
    struct subset all = dataset_all(table);
    struct job job = {.subject = subject,
                      .positive = positive,
                      .axis_count = count,
                      .width = model_result_width(subject->model)};
    job.axes = allocate(count, sizeof *job.axes);
    for (size_t axis = 0; axis < count; axis++)
        job.axes[axis] =
            make_axis(subject, &subject->inputs[inputs[axis]], all, points, count == 1);
    job.points = job.axes[0].count * (count > 1 ? job.axes[1].count : 1);
    size_t affordable = (size_t)MAX(subject_budget(subject) / (double)job.points, MIN_ROWS);
    bool others_matter = count < subject->input_count;
    job.rows =
        subject_sample(subject, all, others_matter ? affordable : SIZE_MAX, "the mean is over");
    job.rows.count = others_matter ? job.rows.count : 1;
    job.weight = subset_weight(job.rows);
    job.means = allocate(job.points, job.width * sizeof *job.means);
    progress_start("predicting", (double)job.points);
    pool_run(run_part, &job, PARTS);
    progress_end();
    write_table(&job, out);
    for (size_t axis = 0; axis < count; axis++)
        free(job.axes[axis].points);
    free(job.axes);
    free(job.means);
    free(job.rows.rows);
    free(all.rows);
}
