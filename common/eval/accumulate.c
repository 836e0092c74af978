#include "eval/accumulate.h"

#include "base/memory.h"
#include "eval/align.h"
#include "eval/batch.h"
#include "eval/matrix.h"
#include "eval/predictions.h"
#include "eval/source.h"
#include "table/columns.h"

#include <inttypes.h>

struct accumulator {
    const struct eval_config *config;
    struct predictions *predictions, *other;
    struct alignment alignment;
    struct matrix matrix;
    bool dense;
    struct batch batch;
    void *piece; /* the state of a run of plain rows, until it is merged */

    size_t weight, group; /* places in a row, or NOT_FOUND; the truth is at 0 */
    struct labels by;     /* state i + 1 is for label i, and state 0 for rows with none */
    const char *by_title;
    size_t file; /* with --by-file, the one that the aligned files are read for */
    uint64_t no_truth, no_prediction;
};

static void bind_main(struct table *table, void *context)
{
    struct accumulator *accumulator = context;
    batch_flush(&accumulator->batch);
    matrix_finish(&accumulator->matrix, accumulator->predictions);
    accumulator->weight = accumulator->group = NOT_FOUND;
    accumulator->dense = matrix_is_next(accumulator->predictions);
    if (accumulator->dense) {
        matrix_bind(&accumulator->matrix, accumulator->predictions,
                    accumulator->config->by_file ? table->file : 0);
        return;
    }
    source_bind_predictions(table, accumulator->predictions);
    bool counted = !accumulator->config->weight && source_is_long_form(table);
    if (counted && !accumulator->predictions->evaluator->takes_matrix)
        warning("%s: each row counts once; if they are counts, give --weight count",
                table->input.name);
    if (accumulator->config->weight ||
        (counted && accumulator->predictions->evaluator->takes_matrix)) {
        const char *spec = accumulator->config->weight ? accumulator->config->weight : "count";
        accumulator->weight =
            table_use(table, columns_one(table, "--weight", spec), VALUE_NUMBER, NULL);
    }
    if (accumulator->config->by) {
        size_t column = columns_one(table, "--by", accumulator->config->by);
        const char *name = table_name(table, column);
        accumulator->group = table_use(table, column, VALUE_LABEL, &accumulator->by);
        if (name && !accumulator->by_title)
            accumulator->by_title = duplicate_text(name, strlen(name));
    }
}

static ALWAYS_INLINE bool lacks_prediction(struct predictions *predictions,
                                           const double *prediction)
{
    for (size_t i = 0; i < predictions->count; i++) {
        if (!isnan(prediction[i]))
            continue;
        if (!predictions->config->skip_missing)
            table_die(&predictions->table,
                      table_column_at(&predictions->table, predictions->first + i),
                      "the value is missing; --skip-missing leaves such rows out");
        return true;
    }
    return false;
}

static double weight_of(struct accumulator *accumulator, const double *row)
{
    struct table *table = &accumulator->predictions->table;
    double weight = row[accumulator->weight];
    if (!(weight >= 0))
        table_refuse(table, table_column_at(table, accumulator->weight),
                     "is not a weight of 0 or more");
    if (accumulator->predictions->resampled && weight != floor(weight))
        table_refuse(table, table_column_at(table, accumulator->weight),
                     "is a fraction, but --ci and --versus need whole numbers of rows");
    return weight;
}

static void take(struct accumulator *accumulator, const double *row, size_t group)
{
    struct predictions *predictions = accumulator->predictions, *other = accumulator->other;
    double truth = predictions->config->truth_file ? align_truth(&accumulator->alignment) : row[0],
           weight = 1;
    const double *prediction = row + predictions->first;
    const double *rival = other ? align_prediction(&accumulator->alignment, truth) : NULL;
    if (isnan(truth) && predictions->evaluator->truth != TRUTH_NONE) {
        accumulator->no_truth++;
        return;
    }
    if (accumulator->weight != NOT_FOUND && (weight = weight_of(accumulator, row)) == 0)
        return;
    if (lacks_prediction(predictions, prediction) || (other && lacks_prediction(other, rival))) {
        accumulator->no_prediction++;
        return;
    }
    if (accumulator->group != NOT_FOUND && !isnan(row[accumulator->group]))
        group = (size_t)row[accumulator->group] + 1;
    batch_add(&accumulator->batch, group, truth, weight, prediction, rival);
}

/* Whether a row is just a truth and a prediction, so that the reader's rows are a block as they
 * lie. */
static bool is_plain(const struct accumulator *accumulator)
{
    const struct predictions *predictions = accumulator->predictions;
    return predictions->first == 1 && predictions->table.plan.count == 1 + predictions->count &&
           !accumulator->dense && !accumulator->other;
}

/* Takes the rows that the reader has ready, up to the first with a missing value. */
static void take_plain(struct accumulator *accumulator)
{
    struct predictions *predictions = accumulator->predictions;
    struct table *table = &predictions->table;
    const double *values = table_peek(table);
    size_t stride = table->plan.count, ready = (table->stop - table->line) * stride, known = 0;
    while (known < ready && !isnan(values[known]))
        known++;
    if (known < stride)
        return;
    struct block block = {
        .rows = known / stride, .stride = stride, .truth = values, .prediction = values + 1};
    table->line += block.rows;
    table->ready += block.rows * stride;
    batch_flush(&accumulator->batch);
    predictions->evaluator->add(predictions, accumulator->piece, &block);
    predictions_merge(predictions, accumulator->file, accumulator->piece);
}

static void read_rows(struct accumulator *accumulator)
{
    struct table *table = &accumulator->predictions->table;
    for (const double *row; (row = table_next(table));) {
        if (accumulator->config->by_file && accumulator->file != table->file) {
            if (accumulator->file) {
                align_close(&accumulator->alignment);
                align_open(&accumulator->alignment);
            }
            accumulator->file = table->file;
        }
        if (accumulator->dense)
            matrix_add_row(&accumulator->matrix, accumulator->predictions, row);
        else
            take(accumulator, row, accumulator->file);
        if (is_plain(accumulator))
            take_plain(accumulator);
    }
    batch_flush(&accumulator->batch);
    matrix_finish(&accumulator->matrix, accumulator->predictions);
}

struct groups accumulate(struct predictions *predictions, struct predictions *other,
                         struct operands files)
{
    struct accumulator accumulator = {.config = predictions->config,
                                      .predictions = predictions,
                                      .other = other,
                                      .batch = {.predictions = predictions, .other = other},
                                      .piece = allocate(1, predictions->evaluator->state_size)};
    accumulator.alignment = (struct alignment){.config = predictions->config,
                                               .predictions = predictions,
                                               .other = other,
                                               .batch = &accumulator.batch};
    source_open(&predictions->table, predictions->config, files, bind_main, &accumulator);
    align_open(&accumulator.alignment);
    read_rows(&accumulator);
    align_close(&accumulator.alignment);
    table_close(&predictions->table);

    if (accumulator.no_truth)
        warning("skipped %" PRIu64 " row%s with no truth", accumulator.no_truth,
                plural((double)accumulator.no_truth));
    if (accumulator.no_prediction)
        warning("skipped %" PRIu64 " row%s with a missing value", accumulator.no_prediction,
                plural((double)accumulator.no_prediction));
    if (!predictions->groups)
        die("%s: no rows to evaluate", predictions->table.input.name);
    return groups_list(predictions, &accumulator.by, accumulator.by_title);
}
