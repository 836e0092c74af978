/* Decides how each column of a training table is taken. */
#include "data/column_types.h"

#include "base/memory.h"

#include <stdlib.h>

static void leave_out(struct column *column, const char *reason)
{
    column->role = ROLE_UNUSED;
    note("%s is left out: %s", column_title(column), reason);
}

static bool holds_ids(const struct dataset *dataset, const struct column *column)
{
    size_t missing;
    if (!column->name || !id_name_matches(column->name))
        return false;
    for (size_t row = 0; row < dataset->rows; row++)
        if (dataset_value(dataset, row, column) != floor(dataset_value(dataset, row, column)))
            return false;
    return dataset_distinct(dataset, column, &missing) == dataset->rows;
}

static void review_categories(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    size_t count = labels_count(column->labels);
    if (!column->declared && labels_hardly_repeat(count, labelled->present)) {
        leave_out(column,
                  "its text hardly repeats, like ids or codes; --categorical or --text keeps it");
        return;
    }
    if (!column->declared)
        counts_warn_of_numbers(labelled->counts, labelled->dataset, column);
    size_t *ids = allocate(count, sizeof *ids);
    for (size_t id = 0; id < count; id++)
        ids[id] = id;
    labels_warn_alike(column->labels, ids, count);
    free(ids);
}

static void recognise_labels(struct subset all, struct labelled_column labelled)
{
    struct column *column = labelled.column;
    uint32_t *rows = subset_count_labels(all, column);
    labelled.rows = rows;
    for (size_t id = 0; id < labels_count(column->labels); id++)
        labelled.present += rows[id];
    for (enum column_type type = 0; type < TYPE_COUNT && !column->declared && !column->optional;
         type++) {
        if (column_types[type].recognise && column_types[type].recognise(&labelled)) {
            column->type = type;
            column->optional = true;
            if (column->role == ROLE_INPUT)
                note("%s has the type %s; --categorical overrides that", column_title(column),
                     column_types[type].name);
        }
    }
    if (column->role == ROLE_INPUT && column_types[column->type].convert)
        column_types[column->type].convert(&labelled);
    else if (column->role == ROLE_INPUT)
        review_categories(&labelled);
    free(rows);
}

void recognise_columns(struct dataset *dataset)
{
    struct subset all = dataset_all(dataset);
    for (size_t i = 0; i < dataset->schema.count; i++) {
        struct column *column = &dataset->schema.columns[i];
        bool input = column->role == ROLE_INPUT;
        if (input && dataset->counts[i].missing == dataset->rows)
            leave_out(column, "it has no values");
        else if (column->labels && column->role != ROLE_TARGET)
            recognise_labels(all, (struct labelled_column){dataset, column, &dataset->counts[i]});
        else if (input && column->type == TYPE_NUMBER && holds_ids(dataset, column))
            leave_out(column, "its name and its distinct whole numbers mark an id");
    }
    free(all.rows);
}
