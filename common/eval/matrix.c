#include "eval/matrix.h"

#include "base/memory.h"
#include "eval/accumulate.h"
#include "table/columns.h"

#include <stdlib.h>

enum { MAX_TYPED_WIDTH = 50 }; /* fewer than the rows of a full sample */

/* Whether the rows, which must all be in the reader's sample, form a square of counts, perhaps
 * after a column of labels. Two rows of small numbers are more likely two examples. */
static bool looks_square(const struct table *table)
{
    size_t width = table_width(table), rows = 0;
    bool labelled = false, large = width > 2;
    struct field field;
    for (; rows <= width && table_sample_field(table, rows, 0, &field); rows++) {
        for (size_t i = 0; i < width && table_sample_field(table, rows, i, &field); i++) {
            double count;
            bool is_count =
                field_number(field, false, &count) && count >= 0 && count == floor(count);
            if (!is_count && i > 0)
                return false;
            labelled |= !is_count;
            large |= is_count && count > 2;
        }
    }
    return large && rows > 1 && rows + labelled == width && width <= MAX_TYPED_WIDTH;
}

void matrix_hint(const struct evaluation *evaluation)
{
    const struct table *table = &evaluation->table;
    if (evaluation->evaluator->takes_matrix && !eval_needs_rows(evaluation->config) &&
        !eval_names_columns(evaluation->config) && columns_named(table, "truth") == NOT_FOUND &&
        looks_square(table))
        warning("%s looks like a square of counts, but is read as pairs of labels; if it is a "
                "confusion matrix, give --matrix",
                table_file_name(table));
}

bool matrix_is_next(const struct evaluation *evaluation)
{
    const struct table *table = &evaluation->table;
    size_t corner = columns_named(table, MATRIX_CORNER);
    if (corner != NOT_FOUND && !strcmp(table_name(table, corner), PERCENT_CORNER))
        table_die(table, NOT_FOUND, "percentages are not counts; leave out --percent");
    if (corner == NOT_FOUND)
        return evaluation->config->matrix;
    if (!evaluation->evaluator->takes_matrix || eval_needs_rows(evaluation->config))
        table_die(table, NOT_FOUND, "this is a confusion matrix, but the rows are needed");
    if (corner > 0)
        table_die(table, NOT_FOUND,
                  "matrices of several groups cannot be read; write them with nn-confusion --long");
    if (eval_names_columns(evaluation->config))
        die_usage("%s is a confusion matrix, so no option can name a column",
                  table_file_name(table));
    return true;
}

void matrix_bind(struct inputs *inputs)
{
    struct matrix *matrix = inputs->matrix;
    struct table *table = &inputs->evaluation->table;
    struct labels *labels = inputs->evaluation->classes.labels;
    *matrix = (struct matrix){.width = table_width(table),
                              .file = table_file_name(table),
                              .cornered = columns_named(table, MATRIX_CORNER) == 0};
    if (matrix->width > MAX_CLASSES + 1)
        table_die(table, NOT_FOUND, "a full matrix is limited to 10,000 classes; use --long");
    table_use(table, 0, VALUE_LABEL, matrix->cornered ? labels : &matrix->firsts);
    for (size_t i = 1; i < matrix->width; i++)
        table_use(table, i, VALUE_NUMBER, NULL);
    if (!table_name(table, 0))
        return;
    classes_keep_apart(labels, table_layout(table)->names.at + matrix->cornered,
                       matrix->width - matrix->cornered, table_rules(table)->comma);
    matrix->columns = allocate(matrix->width, sizeof *matrix->columns);
    for (size_t i = matrix->cornered; i < matrix->width; i++)
        matrix->columns[i] = labels_add(labels, table_name(table, i), table_rules(table)->comma);
}

void matrix_add_cell(struct inputs *inputs, size_t truth, size_t prediction, double count)
{
    struct evaluation *evaluation = inputs->evaluation;
    double row[] = {(double)truth, (double)prediction, count};
    classes_mark(&evaluation->classes, truth, DECLARED);
    classes_mark(&evaluation->classes, prediction, DECLARED);
    if (count == 0)
        return;
    sources_set_width(&inputs->sources[SOURCE_MAIN], COUNT(row));
    inputs->sources[SOURCE_MAIN].prediction = evaluation->width = 1;
    inputs->weight.at = 2;
    evaluation->from_scores = false;
    struct fault fault = accumulate(inputs, row, 1);
    if (fault.problem)
        die("%s: %s", table_file_name(&evaluation->table), fault.problem);
}

/* A pivot table leaves a count of 0 empty, and pandas names the rows in a line with no counts. */
void matrix_add_row(struct inputs *inputs, const double *row)
{
    struct matrix *matrix = inputs->matrix;
    struct table *table = &inputs->evaluation->table;
    size_t empty = 0;
    for (size_t i = 0; i < matrix->width; i++) {
        if (i > 0 && isnan(row[i]) && !matrix->cornered && !table_fields(table)[i].length)
            empty++;
        else if (!(row[i] >= 0))
            table_refuse(table, i, i ? "is not a count" : "is not a label or a count");
        if (i > 0 && matrix->cornered)
            matrix_add_cell(inputs, (size_t)row[0], matrix->columns[i], row[i]);
    }
    if (matrix->cornered || (empty && empty + 1 == matrix->width))
        return;
    if (matrix->count == MAX_CLASSES)
        table_die(table, NOT_FOUND, "a full matrix is limited to 10,000 classes");
    matrix->rows = grow(matrix->rows, matrix->count, matrix->width * sizeof *row);
    for (size_t i = 0; i < matrix->width; i++)
        matrix->rows[matrix->count * matrix->width + i] = isnan(row[i]) ? 0 : row[i];
    matrix->count++;
}

/* Whether the last of `count` numbers, which lie `stride` apart, is the sum of the others. */
static bool ends_in_sum(const double *x, size_t count, size_t stride)
{
    double sum = 0;
    for (size_t i = 0; i + 1 < count; i++)
        sum += x[i * stride];
    return count > 2 && fabs(sum - x[(count - 1) * stride]) <= 1e-9 * sum;
}

/* Leaves out a last row and a last column of totals, and returns how many columns remain. One of
 * them alone may be a class whose counts happen to be such sums, unless the other side lacks it. */
static size_t drop_totals(struct matrix *matrix, const struct classes *classes, bool labelled)
{
    size_t width = matrix->width, columns = width - labelled;
    bool row = classes->listed != matrix->count, column = classes->listed != columns;
    for (size_t i = labelled; i < width; i++)
        row = row && ends_in_sum(matrix->rows + i, matrix->count, width);
    for (size_t i = 0; i < matrix->count; i++)
        column = column && ends_in_sum(matrix->rows + i * width + labelled, columns, 1);
    if (row != column) {
        row = row && matrix->count > columns;
        column = column && columns > matrix->count;
    }
    if (row || column)
        note("%s: the totals are left out", matrix->file);
    matrix->count -= row;
    return width - column;
}

static bool has_row_labels(const struct matrix *matrix, const struct labels *labels)
{
    bool labelled = matrix->count + 1 == matrix->width ||
                    (matrix->columns && !*labels_text(labels, matrix->columns[0]));
    for (size_t id = 0; id < labels_count(&matrix->firsts); id++)
        labelled |= !(labels_value(&matrix->firsts, id) >= 0);
    return labelled;
}

static void check_square(const struct matrix *matrix, bool labelled, size_t width)
{
    if ((!labelled || !matrix->columns) && matrix->count + labelled != width)
        die("%s: --matrix needs a square, but this has %zu rows of %zu counts", matrix->file,
            matrix->count, width - labelled);
    if (labelled && labels_count(&matrix->firsts) < matrix->count && !matrix->columns)
        die("%s: --matrix: this is not a square of counts, and its first column repeats a label",
            matrix->file);
}

/* The class of a row without a label: that of its column, else of --labels, else its number. */
static size_t bare_class(const struct matrix *matrix, const struct classes *classes, size_t row)
{
    if (matrix->columns)
        return matrix->columns[row];
    if (!classes->listed)
        return labels_add_number(classes->labels, (double)row + 1);
    if (classes->listed != matrix->count)
        die_usage("--labels names %zu class%s, but the square in %s has %zu", classes->listed,
                  classes->listed == 1 ? "" : "es", matrix->file, matrix->count);
    return row;
}

static void add_typed(struct inputs *inputs, struct matrix *matrix)
{
    const struct classes *classes = &inputs->evaluation->classes;
    size_t labelled = has_row_labels(matrix, classes->labels);
    for (size_t at = 0; at < matrix->count * matrix->width && !labelled; at += matrix->width)
        matrix->rows[at] = labels_value(&matrix->firsts, (size_t)matrix->rows[at]);
    size_t width = drop_totals(matrix, classes, labelled);
    check_square(matrix, labelled, width);
    size_t *truths = allocate(matrix->count, sizeof *truths);
    for (size_t row = 0; row < matrix->count; row++) {
        const double *first = &matrix->rows[row * matrix->width];
        truths[row] = labelled ? labels_add(classes->labels,
                                            labels_text(&matrix->firsts, (size_t)*first), false)
                               : bare_class(matrix, classes, row);
    }
    for (size_t row = 0; row < matrix->count; row++)
        for (size_t i = labelled; i < width; i++)
            matrix_add_cell(inputs, truths[row],
                            matrix->columns ? matrix->columns[i] : truths[i - labelled],
                            matrix->rows[row * matrix->width + i]);
    free(truths);
}

void matrix_finish(struct inputs *inputs)
{
    struct matrix *matrix = inputs->matrix;
    if (matrix->count)
        add_typed(inputs, matrix);
    free(matrix->columns);
    free(matrix->rows);
    labels_free(&matrix->firsts);
    *matrix = (struct matrix){0};
}
