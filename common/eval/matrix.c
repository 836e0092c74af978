#include "eval/matrix.h"

#include "base/memory.h"
#include "eval/config.h"
#include "eval/predictions.h"
#include "table/columns.h"

#include <stdlib.h>

bool matrix_is_next(const struct predictions *predictions)
{
    const struct table *table = &predictions->table;
    const struct eval_config *config = predictions->config;
    size_t corner = columns_named(table, MATRIX_CORNER);
    if (columns_named(table, PERCENT_CORNER) != NOT_FOUND)
        table_die(table, NOT_FOUND, "percentages are not counts; leave out --percent");
    if (corner == NOT_FOUND)
        return config->matrix;
    if (!predictions->evaluator->takes_matrix || config->versus || config->truth_file ||
        !isnan(config->threshold))
        table_die(table, NOT_FOUND,
                  "this is a confusion matrix, but the rows themselves are needed");
    if (corner > 0)
        table_die(table, NOT_FOUND,
                  "a dense matrix in groups cannot be read; write it with --long");
    if (config->truth || config->prediction || config->weight || config->by || config->id ||
        config->unit || config->score)
        die_usage("%s is a confusion matrix, in which no option can name a column",
                  table->input.name);
    return true;
}

void matrix_bind(struct matrix *matrix, struct predictions *predictions, size_t group)
{
    struct table *table = &predictions->table;
    bool cornered = columns_named(table, MATRIX_CORNER) == 0;
    *matrix = (struct matrix){.width = table_width(table),
                              .group = group,
                              .file = table->input.name,
                              .cornered = cornered};
    predictions->from_scores = false;
    if (matrix->width > MAX_CLASSES + 1)
        table_die(table, NOT_FOUND, "a dense matrix is limited to 10,000 classes; use --long");
    table_use(table, 0, VALUE_LABEL, cornered ? predictions->labels : &matrix->firsts);
    for (size_t i = 1; i < matrix->width; i++)
        table_use(table, i, VALUE_NUMBER, NULL);
    if (!table_name(table, 0))
        return;
    matrix->columns = allocate(matrix->width, sizeof *matrix->columns);
    for (size_t i = cornered; i < matrix->width; i++)
        matrix->columns[i] =
            labels_add(predictions->labels, table_name(table, i), table->plan.rules.comma);
}

void matrix_add_count(struct predictions *predictions, size_t group, struct cell cell, double count)
{
    double row[] = {cell.truth, cell.prediction, count};
    if (predictions->resampled && count != floor(count))
        die("%s: the count %g is a fraction, but --ci needs whole numbers of rows",
            predictions->table.input.name, count);
    predictions_declare(predictions, cell.truth);
    predictions_declare(predictions, cell.prediction);
    if (count > 0)
        predictions_add(predictions, group,
                        &(struct block){.rows = 1,
                                        .stride = COUNT(row),
                                        .truth = row,
                                        .prediction = row + 1,
                                        .weight = row + 2});
}

static void add_cell(const struct matrix *matrix, struct predictions *predictions, size_t truth,
                     size_t prediction, double count)
{
    matrix_add_count(predictions, matrix->group,
                     (struct cell){(uint32_t)truth, (uint32_t)prediction}, count);
}

void matrix_add_row(struct matrix *matrix, struct predictions *predictions, const double *row)
{
    for (size_t i = 0; i < matrix->width; i++) {
        if (!(row[i] >= 0))
            table_refuse(&predictions->table, i,
                         i ? "is not a count" : "is not a label or a count");
        if (i > 0 && matrix->cornered)
            add_cell(matrix, predictions, (size_t)row[0], matrix->columns[i], row[i]);
    }
    if (matrix->cornered)
        return;
    if (matrix->count == MAX_CLASSES)
        table_die(&predictions->table, NOT_FOUND, "a dense matrix is limited to 10,000 classes");
    matrix->rows = grow(matrix->rows, matrix->count, matrix->width * sizeof *row);
    memcpy(matrix->rows + matrix->count++ * matrix->width, row, matrix->width * sizeof *row);
}

static size_t first_of(const struct matrix *matrix, size_t row)
{
    return (size_t)matrix->rows[row * matrix->width];
}

static bool has_row_labels(const struct matrix *matrix, const struct predictions *predictions)
{
    bool labelled = matrix->count + 1 == matrix->width ||
                    (matrix->columns && !*labels_text(predictions->labels, matrix->columns[0]));
    for (size_t row = 0; row < matrix->count; row++)
        labelled |= !(labels_value(&matrix->firsts, first_of(matrix, row)) >= 0);
    if ((!labelled || !matrix->columns) && matrix->count + labelled != matrix->width)
        die("%s: --matrix needs a square, but this has %zu rows of %zu counts", matrix->file,
            matrix->count, matrix->width - labelled);
    if (labelled && labels_count(&matrix->firsts) < matrix->count && !matrix->columns)
        die("%s: --matrix: this is no square of counts, and its first column repeats a label",
            matrix->file);
    return labelled;
}

static void warn_of_totals(const struct matrix *matrix)
{
    bool totals = matrix->count > 2;
    for (size_t i = 1; i < matrix->width && totals; i++) {
        double sum = 0;
        for (size_t row = 0; row + 1 < matrix->count; row++)
            sum += matrix->rows[row * matrix->width + i];
        totals = sum == matrix->rows[(matrix->count - 1) * matrix->width + i];
    }
    if (totals)
        warning("%s: the last row is the sum of the others, but counts as a class; if it holds "
                "totals, remove them",
                matrix->file);
}

/* The class of a row that nothing in the file names: that of --labels, else its number. */
static size_t bare_class(const struct matrix *matrix, struct predictions *predictions, size_t row)
{
    if (!predictions->listed)
        return labels_add_number(predictions->labels, (double)row + 1);
    if (predictions->listed != matrix->count)
        die_usage("--labels names %zu class%s, but the square in %s has %zu", predictions->listed,
                  predictions->listed == 1 ? "" : "es", matrix->file, matrix->count);
    return row;
}

static void add_typed(struct matrix *matrix, struct predictions *predictions)
{
    size_t labelled = has_row_labels(matrix, predictions);
    size_t *truths = allocate(matrix->count, sizeof *truths);
    warn_of_totals(matrix);
    for (size_t row = 0; row < matrix->count; row++) {
        size_t first = first_of(matrix, row);
        if (labelled)
            truths[row] =
                labels_add(predictions->labels, labels_text(&matrix->firsts, first), false);
        else
            truths[row] =
                matrix->columns ? matrix->columns[row] : bare_class(matrix, predictions, row);
        matrix->rows[row * matrix->width] = labels_value(&matrix->firsts, first);
    }
    for (size_t row = 0; row < matrix->count; row++)
        for (size_t i = labelled; i < matrix->width; i++)
            add_cell(matrix, predictions, truths[row],
                     matrix->columns ? matrix->columns[i] : truths[i - labelled],
                     matrix->rows[row * matrix->width + i]);
    free(truths);
}

void matrix_finish(struct matrix *matrix, struct predictions *predictions)
{
    if (matrix->count)
        add_typed(matrix, predictions);
    free(matrix->columns);
    free(matrix->rows);
    labels_free(&matrix->firsts);
    *matrix = (struct matrix){0};
}
