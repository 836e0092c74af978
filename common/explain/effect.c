#include "explain/effect.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/progress.h"

#include <stdlib.h>

enum { PARTS = 64 };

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
static void space_evenly(struct axis *axis, struct subset rows, size_t points)
{
    double low = INFINITY, high = -INFINITY,
           unit = axis->column->type == TYPE_DATE ? SECONDS_PER_DAY : 0;
    for (size_t i = 0; i < rows.count; i++) {
        double x = dataset_value(rows.dataset, rows.rows[i], axis->column);
        low = fmin(low, x);
        high = fmax(high, x);
        unit = unit > 0 && fabs(fmod(x, unit)) > 0 ? 1 : unit;
    }
    axis->points = allocate(points, sizeof *axis->points);
    for (size_t i = 0; i < points && low <= high; i++) {
        double share = (double)i / (double)(points - 1),
               x = low == high ? low : low * (1 - share) + high * share;
        x = unit > 0 ? round(x / unit) * unit : x;
        if (!axis->count || x > axis->points[axis->count - 1])
            axis->points[axis->count++] = x;
    }
}

struct axis effect_axis(const struct input_column *input, struct subset rows, size_t points)
{
    struct axis axis = {.column = input->column};
    if (axis.column->bags || input->count > 1)
        die_usage("--effect cannot set %s, which %s; --per-row shows what it does",
                  column_title(axis.column),
                  input->count > 1 ? "the networks take in different ways" : "is free text");
    if (axis.column->labels)
        list_categories(&axis, rows);
    else
        space_evenly(&axis, rows, points);
    if (!axis.count)
        die("%s has no value that the model knows", column_title(axis.column));
    return axis;
}

size_t effect_points(const struct axis *axes, size_t count)
{
    return count ? axes->count * effect_points(axes + 1, count - 1) : 1;
}

double effect_value(const struct axis *axes, size_t count, size_t point, size_t axis)
{
    return axes[axis]
        .points[point / effect_points(axes + axis + 1, count - axis - 1) % axes[axis].count];
}

struct job {
    const struct subject *subject;
    struct subset rows;
    const struct axis *axes;
    size_t axis_count, points, width;
    double *means;
};

static void add_result(void *context, size_t point, const double *result)
{
    const struct job *job = context;
    for (size_t i = 0; i < job->width; i++)
        job->means[point * job->width + i] += result[i] / (double)job->rows.count;
}

static void run_part(void *context, size_t part)
{
    const struct job *job = context;
    struct probe probe = probe_new(job->subject, add_result, context);
    for (size_t point = job->points * part / PARTS; point < job->points * (part + 1) / PARTS;
         point++) {
        for (size_t i = 0; i < job->rows.count; i++) {
            double *values =
                probe_add(&probe, grid_row(&job->rows.dataset->inputs, job->rows.rows[i]), point);
            for (size_t axis = 0; axis < job->axis_count; axis++)
                values[job->axes[axis].column->slot] =
                    effect_value(job->axes, job->axis_count, point, axis);
        }
        progress_advance(1);
    }
    probe_flush(&probe);
    probe_free(&probe);
}

double *effect_of(const struct subject *subject, struct subset rows, const struct axis *axes,
                  size_t count)
{
    struct job job = {.subject = subject,
                      .rows = rows,
                      .axes = axes,
                      .axis_count = count,
                      .points = effect_points(axes, count),
                      .width = predictor_width(subject->model, (struct details){DETAIL_SCORES})};
    job.rows.count = count == subject->input_count ? 1 : rows.count; /* no other column matters */
    job.means = allocate(job.points, job.width * sizeof *job.means);
    progress_start("predicting", (double)job.points);
    pool_run(run_part, &job, PARTS);
    progress_end();
    for (size_t point = 0; point < job.points; point++) {
        double *result = job.means + point * job.width;
        *result = model_decide(subject->model, result);
    }
    return job.means;
}
