#include "explain/tables.h"

#include "base/sort.h"
#include "model/prediction_table.h"

#include <stdlib.h>

static void write_name(const struct column *column, struct writer *out)
{
    writer_column_name(out, column->name, column->position);
}

void tables_write_importance(const struct subject *subject, const struct importance *importances,
                             struct writer *out)
{
    writer_word(out, "column\timportance\tlow\thigh");
    writer_end_header(out);
    for (const struct importance *one = importances; one < importances + subject->input_count;
         one++) {
        write_name(subject->inputs[one->input].column, out);
        writer_number(out, one->value + 0.0);
        writer_number(out, one->low + 0.0);
        writer_number(out, one->high + 0.0);
        writer_end_row(out);
    }
}

/* One that the model's text does not keep: a point of a grid, or a LIBSVM value. */
static void write_value(const struct column *column, double value, struct writer *out)
{
    char date[DATE_TEXT_SIZE];
    if (column->bags)
        writer_word(out, "NA");
    else if (column->labels)
        writer_label(out, labels_text(column->labels, (size_t)value));
    else if (column->type == TYPE_DATE)
        writer_label(out, date_format(value, date));
    else
        writer_number(out, value);
}

/* A line for no single column. Its value is the class that is explained. */
static void write_total(const struct subject *subject, size_t row, const char *name, double class,
                        double total, struct writer *out)
{
    struct prediction_table table =
        prediction_table_of(subject->model, (struct details){DETAIL_SCORES});
    writer_count(out, (double)row + 1);
    writer_word(out, name);
    prediction_write_value(&table, 0, class, out);
    prediction_write_number(&table, total + 0.0, out);
    writer_end_row(out);
}

/* A new array of the inputs, the largest contribution first. */
static uint32_t *by_size(const double *contributions, size_t count)
{
    uint64_t *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = sort_key(-fabs(contributions[i]));
    uint32_t *order = sort_order(keys, count);
    free(keys);
    return order;
}

void tables_write_contributions(const struct subject *subject, struct subset rows,
                                const double *values, size_t top, const struct row_text *fields,
                                struct writer *out)
{
    size_t inputs = subject->input_count;
    for (const size_t *row = rows.rows; row < rows.rows + rows.count;
         row++, values += SHAPLEY_FIRST_INPUT + inputs) {
        const double *contributions = values + SHAPLEY_FIRST_INPUT;
        uint32_t *order = by_size(contributions, inputs);
        double rest = 0;
        write_total(subject, *row, "[base]", values[SHAPLEY_CLASS], values[SHAPLEY_BASE], out);
        for (size_t i = 0; i < MIN(top, inputs); i++) {
            const struct column *column = subject->inputs[order[i]].column;
            writer_count(out, (double)*row + 1);
            write_name(column, out);
            if (fields->rows)
                row_text_copy(fields, *row * inputs + order[i], out);
            else
                write_value(column, dataset_value(rows.dataset, *row, column), out);
            writer_number(out, contributions[order[i]] + 0.0);
            writer_end_row(out);
        }
        for (size_t i = top; i < inputs; i++)
            rest += contributions[order[i]];
        if (top < inputs)
            write_total(subject, *row, "[other]", NAN, rest, out);
        writer_relieve(out);
        free(order);
    }
}

void tables_write_effect(const struct subject *subject, const struct axis *axes, size_t count,
                         const double *results, struct writer *out)
{
    struct prediction_table table =
        prediction_table_of(subject->model, (struct details){DETAIL_SCORES});
    for (size_t axis = 0; axis < count; axis++)
        write_name(axes[axis].column, out);
    for (size_t i = 0; i < table.width; i++)
        prediction_write_name(&table, i, out);
    writer_end_header(out);
    for (size_t point = 0; point < effect_points(axes, count); point++) {
        for (size_t axis = 0; axis < count; axis++)
            write_value(axes[axis].column, effect_value(axes, count, point, axis), out);
        for (size_t i = 0; i < table.width; i++)
            prediction_write_value(&table, i, results[point * table.width + i], out);
        writer_end_row(out);
        writer_relieve(out);
    }
}
