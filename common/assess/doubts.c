#include "assess/doubts.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/sort.h"
#include "predict/predictor.h"
#include "split/timeline.h"

#include <float.h>
#include <stdlib.h>

/* The errors of later rows are compared with the usual ones at this quantile of their size. That is
 * so many standard deviations of a normal error. */
#define COMPARED_LEVEL 0.9
#define COMPARED_DEVIATIONS 1.645

/* A block shows an error that lasts only once or twice, however many rows it has, and may
 * understate it by chance. This is about the margin of Student's t for two degrees of freedom. */
#define ONE_BLOCK_MARGIN 0.8

#define MIN_ZERO_SHARE 0.02

enum {
    MAX_TRIALS = 64, /* in a wider table, neighbouring columns are blanked together */
    TRIAL_ROWS = 192,
    STRETCHES_OF_A_BLOCK = 3,
    MAX_ZERO_STEPS = 10,
    ROWS_PER_ZERO_STEP = 100,
};

/* A column is worth the change in the predictions when its value is taken away. */
struct trials {
    const struct model *model;
    struct subset rows;
    size_t slots_each; /* that one trial blanks */
    double *usual;     /* [rows][targets]: the predictions */
    double *squares;   /* [trials][intervals]: the mean squared change, in units of the growth */
};

static void run_trial(void *context, size_t trial)
{
    const struct trials *trials = context;
    const struct model *model = trials->model;
    size_t slots = model->schema.slots, targets = model->schema.target_count;
    struct predictor predictor =
        predictor_new(model, (struct details){DETAIL_SCORES}, PREDICTOR_ROWS);
    double *values = allocate(PREDICTOR_ROWS * slots + GEMM_PAD, sizeof *values);
    for (size_t first = 0, count; first < trials->rows.count; first += count) {
        struct grid_row rows[PREDICTOR_ROWS];
        count = MIN(PREDICTOR_ROWS, trials->rows.count - first);
        for (size_t i = 0; i < count; i++) {
            struct grid_row row =
                grid_row(&trials->rows.dataset->inputs, trials->rows.rows[first + i]);
            for (size_t slot = 0; slot < slots; slot++)
                values[i * slots + slot] =
                    slot / trials->slots_each == trial ? NAN : grid_value(row, slot);
            rows[i] = (struct grid_row){values + i * slots, AS_DOUBLES};
        }
        const double *results = predictor_run(&predictor, rows, count);
        for (size_t k = 0; k < model->interval_count; k++) {
            for (size_t i = 0; i < count; i++) {
                size_t cell = i * targets + model->intervals[k].target;
                double usual = trials->usual[first * targets + cell];
                double change =
                    (results[cell] - usual) / intervals_growth(&model->intervals[k], results[cell]);
                trials->squares[trial * model->interval_count + k] +=
                    change * change / (double)trials->rows.count;
            }
        }
    }
    free(values);
    predictor_free(&predictor);
}

static bool has_blanks(struct subset rows, const struct column *column)
{
    for (size_t i = 0; i < rows.count; i++)
        if (isnan(dataset_value(rows.dataset, rows.rows[i], column)))
            return true;
    return false;
}

/* The deviation is rounded, so that the last bits of no libm reach the model. */
static void add_doubt(struct intervals *intervals, struct doubt doubt, double variance)
{
    if (!(variance > 0) || !isfinite((float)variance)) {
        free(doubt.seen);
        return;
    }
    double step = ldexp(1, ilogb(sqrt(variance)) - 8);
    doubt.deviation = round(sqrt(variance) / step) * step;
    intervals_add_doubt(intervals, doubt);
}

/* A new array, by label. */
static bool *find_seen(struct subset rows, const struct column *column)
{
    bool *seen = allocate(labels_count(column->labels), sizeof *seen);
    for (size_t i = 0; i < rows.count; i++) {
        double value = dataset_value(rows.dataset, rows.rows[i], column);
        if (value >= 0)
            seen[(size_t)value] = true;
    }
    return seen;
}

void doubts_add_unknown(struct model *model, struct subset rows)
{
    const struct schema *schema = &model->schema;
    struct trials trials = {.model = model,
                            .rows = stats_draw_rows(rows, TRIAL_ROWS),
                            .slots_each = divide_up(schema->slots, MAX_TRIALS)};
    size_t count = divide_up(schema->slots, trials.slots_each);
    trials.usual = predictor_run_all(model, (struct details){DETAIL_SCORES}, trials.rows);
    trials.squares = allocate(count, model->interval_count * sizeof *trials.squares);
    pool_run(run_trial, &trials, count);
    for (size_t c = 0; c < schema->count; c++) {
        const struct column *column = &schema->columns[c];
        if (column->role != ROLE_INPUT || column->type == TYPE_PAIRS)
            continue;
        bool blank_is_new = !has_blanks(rows, column);
        for (size_t k = 0; k < model->interval_count; k++) {
            double variance =
                trials.squares[column->slot / trials.slots_each * model->interval_count + k];
            if (column->type == TYPE_CATEGORY)
                add_doubt(&model->intervals[k],
                          (struct doubt){DOUBT_UNSEEN, c, .seen = find_seen(rows, column)},
                          variance);
            if (blank_is_new)
                add_doubt(&model->intervals[k], (struct doubt){DOUBT_BLANK, c}, variance);
        }
    }
    free(trials.rows.rows);
    free(trials.usual);
    free(trials.squares);
}

/* The variance of a normal error that is as often as large. It has no sign: the level of the next
 * period may move either way, whichever way it moved in the last. */
static double error_variance(const struct residuals *residuals, const struct intervals *intervals)
{
    double *sizes = allocate(residuals->rows.count, sizeof *sizes);
    for (size_t i = 0; i < residuals->rows.count; i++)
        sizes[i] = fabs(residuals_error(residuals, intervals, i));
    sort_doubles(sizes, residuals->rows.count);
    double deviation =
        sort_quantile(sizes, residuals->rows.count, COMPARED_LEVEL) / COMPARED_DEVIATIONS;
    free(sizes);
    return deviation * deviation;
}

/* The share of the squared errors that lasts: it is in the means of long stretches of time. */
static double lasting_share(const struct residuals *later, const struct intervals *intervals)
{
    struct timeline timeline = timeline_of(later->rows);
    size_t rows = later->rows.count,
           stretches = MIN(STRETCHES_OF_A_BLOCK * later->plan->backtests, rows);
    double lasting = 0, squares = 0;
    for (size_t stretch = 0; stretch < stretches; stretch++) {
        size_t first = stretch * rows / stretches, end = (stretch + 1) * rows / stretches;
        double sum = 0;
        for (size_t rank = first; rank < end; rank++) {
            double error = residuals_error(later, intervals, timeline.places[rank]);
            sum += error;
            squares += error * error;
        }
        lasting += sum * sum / (double)(end - first);
    }
    timeline_free(&timeline);
    return lasting / squares;
}

/* A new row's date is known only if that column is an input. */
void doubts_add_later(struct intervals *intervals, const struct residuals *usual,
                      const struct residuals *later)
{
    const struct plan *plan = usual->plan;
    const struct column *time = timeline_column(plan->table);
    struct subset rows = plan->holdout.rows;
    struct doubt doubt = {.cause = DOUBT_ALWAYS, .end = -INFINITY};
    if (time && time->role == ROLE_INPUT) {
        doubt.cause = DOUBT_AFTER;
        doubt.column = (size_t)(time - plan->table->schema.columns);
        for (size_t i = 0; i < rows.count; i++)
            doubt.end = fmax(doubt.end, dataset_value(rows.dataset, rows.rows[i], time));
    }
    double factor =
        1 + ONE_BLOCK_MARGIN * lasting_share(later, intervals) / (double)plan->backtests;
    add_doubt(intervals, doubt,
              factor * factor * error_variance(later, intervals) -
                  error_variance(usual, intervals));
}

void doubts_add_zeros(struct intervals *intervals, const struct residuals *residuals)
{
    size_t rows = residuals->rows.count, zeros = 0;
    uint64_t *keys = allocate(rows, sizeof *keys);
    for (size_t i = 0; i < rows; i++) {
        zeros += residuals_truth(residuals, i) == 0;
        keys[i] = sort_key(residuals->predictions[i]);
    }
    uint32_t *order = sort_order(keys, rows);
    bool many = zeros > 1 && (double)zeros >= MIN_ZERO_SHARE * (double)rows;
    size_t steps = many ? MIN(divide_up(rows, ROWS_PER_ZERO_STEP), MAX_ZERO_STEPS) : 0;
    for (size_t step = 0; step < steps; step++) {
        size_t end = (step + 1) * rows / steps;
        double weight = 0, zero_weight = 0;
        for (size_t i = step * rows / steps; i < end; i++) {
            weight += residuals->weights[order[i]];
            zero_weight +=
                residuals_truth(residuals, order[i]) == 0 ? residuals->weights[order[i]] : 0;
        }
        double highest = fmax(fmin(sort_value(keys[end - 1]), FLT_MAX), -FLT_MAX);
        intervals_add_zero_step(intervals,
                                (struct zero_step){(float)highest, (float)(zero_weight / weight)});
    }
    free(order);
    free(keys);
}
