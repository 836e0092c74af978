/* Counts what a column holds besides numbers, and decides from that if it holds labels. */
#include "data/column_types.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NUMBERED_CLASSES = 32 };

void counts_add_other(struct column_counts *counts, const struct table *table, size_t id)
{
    *(id == NOT_FOUND ? &counts->missing : &counts->texts) += 1;
    for (; id != NOT_FOUND && counts->sourced <= id; counts->sourced++) {
        counts->sources = grow(counts->sources, counts->sourced, sizeof *counts->sources);
        counts->sources[counts->sourced] = (struct label_source){
            counts->sourced == id ? table_file_name(table) : NULL, table_line(table)};
    }
}

void counts_refuse(const struct column_counts *counts, const struct column *column, size_t id,
                   const char *complaint)
{
    char place[MESSAGE_SIZE / 2] = "";
    if (id < counts->sourced && counts->sources[id].file)
        snprintf(place, sizeof place, "%.900s:%" PRIu64 ": ", counts->sources[id].file,
                 counts->sources[id].line);
    die("%s%s: \"%.80s\" %s", place, column_title(column), labels_text(column->labels, id),
        complaint);
}

static _Noreturn void refuse_first_text(const struct column_counts *counts,
                                        const struct column *column, const char *complaint)
{
    size_t id = 0;
    while (!counts->sources[id].file)
        id++;
    counts_refuse(counts, column, id, complaint);
}

static uint64_t count_numbers(const struct column_counts *counts, const struct dataset *dataset)
{
    return dataset->rows - counts->missing - counts->texts;
}

static bool is_nearly_numbers(const struct column_counts *counts, const struct dataset *dataset)
{
    return counts->texts && count_numbers(counts, dataset) >= 9 * counts->texts;
}

void counts_warn_of_numbers(const struct column_counts *counts, const struct dataset *dataset,
                            const struct column *column)
{
    uint64_t numbers = count_numbers(counts, dataset);
    if (counts->texts && numbers)
        warning("%s holds %" PRIu64 " number%s among its text, and all are taken as categories",
                column_title(column), numbers, plural((double)numbers));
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

void counts_type_input(const struct column_counts *counts, struct dataset *dataset,
                       struct column *column)
{
    if (column->type != TYPE_NUMBER)
        return;
    bool labelled = counts->texts && !is_quoted_missing(counts, dataset, column->labels);
    if (labelled && column->role == ROLE_INPUT &&
        (column->declared || is_nearly_numbers(counts, dataset)))
        refuse_first_text(counts, column,
                          "is not a number, unlike most of its column; mend it, or give --missing "
                          "or --categorical");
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
    if (target->declared)
        return schema_task(&dataset->schema);
    if (is_nearly_numbers(counts, dataset))
        refuse_first_text(counts, target,
                          "is not a number, unlike most of its column; mend it, or give --missing "
                          "or --task classify");
    counts_warn_of_numbers(counts, dataset, target);
    bool classes =
        counts->texts || are_class_numbers(target->labels, dataset->rows - counts->missing);
    return classes ? TASK_CLASSIFY : TASK_REGRESS;
}

void counts_type_target(const struct column_counts *counts, struct dataset *dataset, int task)
{
    struct column *column = schema_target(&dataset->schema);
    if (task == UNSET)
        task = (int)default_task(counts, dataset);
    if (task == TASK_REGRESS && counts->texts)
        refuse_first_text(counts, column, "is not a number, but the task is regression");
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
