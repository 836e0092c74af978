#include "eval/matrix.h"

#include "base/memory.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "table/columns.h"

#include <stdlib.h>

bool matrix_is_next(const struct side *side)
{
    const struct table *table = &side->table;
    const struct eval_settings *settings = &eval_settings;
    size_t corner = columns_named(table, MATRIX_CORNER);
    if (columns_named(table, PERCENT_CORNER) != NOT_FOUND)
        table_die(table, NOT_FOUND, "percentages are not counts; leave out --percent");
    if (corner == NOT_FOUND)
        return settings->matrix;
    if (!side->evaluator->takes_matrix || settings->versus || settings->truth_file ||
        !isnan(settings->threshold))
        table_die(table, NOT_FOUND,
                  "this is a confusion matrix, but the rows themselves are needed");
    if (corner > 0)
        table_die(table, NOT_FOUND,
                  "a dense matrix in groups cannot be read; write it with --long");
    if (settings->truth || settings->prediction || settings->weight || settings->by)
        die_usage("%s is a confusion matrix, in which no option can name a column",
                  table->input.name);
    return true;
}

void matrix_bind(struct matrix *matrix, struct side *side, size_t group)
{
    struct table *table = &side->table;
    bool cornered = columns_named(table, MATRIX_CORNER) == 0;
    *matrix = (struct matrix){table_width(table), group, table->input.name, .cornered = cornered};
    if (matrix->width > MAX_CLASSES + 1)
        table_die(table, NOT_FOUND, "a dense matrix is limited to 10,000 classes; use --long");
    table_use(table, 0, VALUE_LABEL, cornered ? side->labels : &matrix->firsts);
    for (size_t i = 1; i < matrix->width; i++)
        table_use(table, i, VALUE_NUMBER, NULL);
    if (!table_name(table, 0))
        return;
    matrix->columns = allocate(matrix->width, sizeof *matrix->columns);
    for (size_t i = cornered; i < matrix->width; i++)
        matrix->columns[i] =
            labels_add(side->labels, table_name(table, i), table->plan.rules.comma);
}

static void add_cell(const struct matrix *matrix, struct side *side, size_t truth,
                     size_t prediction, double count)
{
    double label = (double)prediction;
    if (side->resampled && count != floor(count))
        die("%s: the count %g is a fraction, but --ci needs whole numbers of rows", matrix->file,
            count);
    side_declare(side, truth);
    side_declare(side, prediction);
    if (count > 0)
        side->evaluator->add(side, side_state(side, matrix->group),
                             &(struct outcome){(double)truth, count, &label});
}

void matrix_add_row(struct matrix *matrix, struct side *side, const double *row)
{
    for (size_t i = 0; i < matrix->width; i++) {
        if (!(row[i] >= 0))
            table_refuse(&side->table, i, i ? "is not a count" : "is not a label or a count");
        if (i > 0 && matrix->cornered)
            add_cell(matrix, side, (size_t)row[0], matrix->columns[i], row[i]);
    }
    if (matrix->cornered)
        return;
    if (matrix->count == MAX_CLASSES)
        table_die(&side->table, NOT_FOUND, "a dense matrix is limited to 10,000 classes");
    matrix->rows = grow(matrix->rows, matrix->count, matrix->width * sizeof *row);
    memcpy(matrix->rows + matrix->count++ * matrix->width, row, matrix->width * sizeof *row);
}

static size_t first_of(const struct matrix *matrix, size_t row)
{
    return (size_t)matrix->rows[row * matrix->width];
}

static bool has_row_labels(const struct matrix *matrix, const struct side *side)
{
    bool labelled = matrix->count + 1 == matrix->width ||
                    (matrix->columns && !*labels_text(side->labels, matrix->columns[0]));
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

static void add_typed(struct matrix *matrix, struct side *side)
{
    size_t labelled = has_row_labels(matrix, side);
    size_t *truths = allocate(matrix->count, sizeof *truths);
    warn_of_totals(matrix);
    for (size_t row = 0; row < matrix->count; row++) {
        size_t first = first_of(matrix, row);
        if (labelled)
            truths[row] = labels_add(side->labels, labels_text(&matrix->firsts, first), false);
        else
            truths[row] = matrix->columns ? matrix->columns[row]
                                          : labels_add_number(side->labels, (double)row + 1);
        matrix->rows[row * matrix->width] = labels_value(&matrix->firsts, first);
    }
    for (size_t row = 0; row < matrix->count; row++)
        for (size_t i = labelled; i < matrix->width; i++)
            add_cell(matrix, side, truths[row],
                     matrix->columns ? matrix->columns[i] : truths[i - labelled],
                     matrix->rows[row * matrix->width + i]);
    free(truths);
}

void matrix_finish(struct matrix *matrix, struct side *side)
{
    if (matrix->count)
        add_typed(matrix, side);
    free(matrix->columns);
    free(matrix->rows);
    labels_free(&matrix->firsts);
    *matrix = (struct matrix){0};
}
