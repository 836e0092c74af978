#include "data/column_counts.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NUMBERED_CLASSES = 32, FEW_ROWS = 20 };

void counts_add_other(struct column_counts *counts, struct table *table, size_t column,
                      double value)
{
    if (value_unbox(value) == NOT_FOUND) {
        counts->missing++;
    } else if (counts->texts++ == 0) {
        char text[MESSAGE_SIZE];
        struct field field = field_inside(table_fields(table)[column]);
        snprintf(text, sizeof text, "%.900s:%" PRIu64 ": column %zu: \"%.*s\"", table->input.name,
                 table_line(table), column + 1, clipped(field.length), field.text);
        counts->first_text = duplicate_text(text, strlen(text));
    }
}

bool counts_hardly_repeat(size_t distinct, size_t rows)
{
    return rows >= FEW_ROWS && 2 * distinct > rows;
}

/* `remedy` is the option that says that it does. */
static bool holds_labels(const struct column_counts *counts, const struct dataset *dataset,
                         size_t column, const char *remedy)
{
    uint64_t numbers = dataset->rows - counts->missing - counts->texts;
    if (counts->texts && numbers >= 9 * counts->texts)
        die("%s is not a number, unlike most of its column; mend it, or give --missing or %s",
            counts->first_text, remedy);
    if (counts->texts && numbers)
        warning("%s holds %" PRIu64 " number%s among its text, and all are taken as categories",
                schema_describe(&dataset->schema, column), numbers, plural((double)numbers));
    return counts->texts;
}

static void set_type(struct column *column, enum column_type type)
{
    column->type = type;
    if (type == TYPE_NUMBER) {
        labels_free(column->labels);
        free(column->labels);
        column->labels = NULL;
    }
}

/* A program that quotes every field also quotes NA. Among numbers, that is no label. */
static bool is_quoted_missing(const struct column_counts *counts, const struct dataset *dataset,
                              const struct labels *labels)
{
    if (labels_count(labels) != 1 || counts->texts + counts->missing == dataset->rows)
        return false;
    struct missing missing = missing_from(dataset->schema.missing);
    const char *text = labels_text(labels, 0);
    bool matches = missing_matches(&missing, (struct field){text, (uint32_t)strlen(text)}, false);
    missing_free(&missing);
    return matches;
}

void counts_type_input(const struct column_counts *counts, struct dataset *dataset, size_t index)
{
    struct column *column = &dataset->schema.columns[index];
    if (column->declared)
        return;
    bool labelled = !is_quoted_missing(counts, dataset, column->labels) &&
                    holds_labels(counts, dataset, index, "--categorical");
    set_type(column, labelled ? TYPE_CATEGORY : TYPE_NUMBER);
    for (size_t row = 0; row < dataset->rows && labelled; row++) {
        double value = grid_value(grid_row(&dataset->inputs, row), column->slot);
        size_t id = isnan(value) ? value_unbox(value) : labels_add_number(column->labels, value);
        grid_set(&dataset->inputs, row, column->slot, id == NOT_FOUND ? NAN : (double)id);
    }
}

static bool are_class_numbers(const struct labels *labels, size_t rows)
{
    for (size_t id = 0; id < labels_count(labels); id++)
        if (labels_value(labels, id) != floor(labels_value(labels, id)))
            return false;
    return labels_count(labels) <= MAX_NUMBERED_CLASSES && rows >= 2 * labels_count(labels);
}

static enum task default_task(const struct column_counts *counts, const struct dataset *dataset)
{
    const struct column *target = schema_target(&dataset->schema);
    bool classes = target->declared ||
                   holds_labels(counts, dataset, dataset->schema.target, "--task classify") ||
                   are_class_numbers(target->labels, dataset->rows - counts->missing);
    return classes ? TASK_CLASSIFY : TASK_REGRESS;
}

void counts_type_target(const struct column_counts *counts, struct dataset *dataset, int task)
{
    struct column *column = schema_target(&dataset->schema);
    if (task == UNSET)
        task = (int)default_task(counts, dataset);
    if (task == TASK_REGRESS && counts->texts)
        die("%s is not a number, but the task is regression", counts->first_text);
    for (size_t row = 0; row < dataset->rows; row++) {
        double *target = &dataset->targets[row];
        size_t id = isnan(*target) ? value_unbox(*target) : NOT_FOUND;
        if (task == TASK_CLASSIFY && !isnan(*target))
            id = labels_add_number(column->labels, *target);
        if (id != NOT_FOUND)
            *target = task == TASK_CLASSIFY ? (double)id : labels_value(column->labels, id);
    }
    set_type(column, task == TASK_CLASSIFY ? TYPE_CATEGORY : TYPE_NUMBER);
}
