#include "data/census.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NUMBERED_CLASSES = 32, FEW_ROWS = 20 };

void census_count(struct census *census, struct table *table, size_t column, double value)
{
    if (value_unbox(value) == NOT_FOUND) {
        census->missing++;
    } else if (census->texts++ == 0) {
        char text[MESSAGE_SIZE];
        struct field field = field_inside(table_fields(table)[column]);
        snprintf(text, sizeof text, "%.900s:%" PRIu64 ": column %zu: \"%.*s\"", table->input.name,
                 table_line(table), column + 1, clipped(field.length), field.text);
        census->first_text = duplicate_text(text, strlen(text));
    }
}

bool census_is_text(const struct census *census, const struct examples *examples, size_t column,
                    const char *remedy)
{
    uint64_t numbers = examples->rows - census->missing - census->texts;
    if (census->texts && numbers >= 9 * census->texts)
        die("%s is not a number, unlike most of its column; mend it, or give --missing or %s",
            census->first_text, remedy);
    if (census->texts && numbers)
        warning("%s holds %" PRIu64 " number%s among its text, and all are taken as categories",
                examples_describe(examples, column), numbers, plural((double)numbers));
    return census->texts;
}

bool census_hardly_repeats(size_t distinct, size_t rows)
{
    return rows >= FEW_ROWS && 2 * distinct > rows;
}

static bool are_class_numbers(const struct labels *labels, size_t rows)
{
    for (size_t id = 0; id < labels_count(labels); id++)
        if (labels_value(labels, id) != floor(labels_value(labels, id)))
            return false;
    return labels_count(labels) <= MAX_NUMBERED_CLASSES && rows >= 2 * labels_count(labels);
}

static enum task decide(const struct census *census, const struct examples *examples)
{
    const struct labels *labels = examples->columns[examples->target].labels;
    size_t rows = examples->rows - census->missing;
    if (census_is_text(census, examples, examples->target, "--task classify"))
        return TASK_CLASSIFY;
    return are_class_numbers(labels, rows) ? TASK_CLASSIFY : TASK_REGRESS;
}

void census_settle_target(const struct census *census, struct examples *examples, int task)
{
    struct source_column *column = &examples->columns[examples->target];
    struct labels *labels = column->labels;
    if (task == UNSET)
        task = (int)decide(census, examples);
    if (task == TASK_REGRESS && census->texts)
        die("%s is not a number, but the task is regression", census->first_text);
    for (size_t row = 0; row < examples->rows; row++) {
        double *target = &examples->targets[row];
        size_t id = isnan(*target) ? value_unbox(*target) : NOT_FOUND;
        if (task == TASK_CLASSIFY && !isnan(*target))
            id = labels_add_number(labels, *target);
        if (id != NOT_FOUND)
            *target = task == TASK_CLASSIFY ? (double)id : labels_value(labels, id);
    }
    if (task == TASK_REGRESS) {
        labels_free(labels);
        free(labels);
        column->labels = NULL;
    }
}
