#include "data/input_type.h"

#include "base/memory.h"
#include "data/contents.h"
#include "data/date_column.h"
#include "data/fillers.h"
#include "data/number_column.h"
#include "data/numbering.h"
#include "data/text_column.h"

#include <stdlib.h>

/* The types that labels may really have, in the order in which they are tried. */
static const struct {
    enum column_type type;
    bool (*recognise)(const struct labelled_column *labelled);
    void (*convert)(const struct labelled_column *labelled);
} types[] = {
    {TYPE_DATE, date_column_recognise, date_column_convert},
    {TYPE_NUMBER, number_column_recognise, number_column_convert},
    {TYPE_TEXT, text_column_recognise, text_column_convert},
};

static void leave_out(struct column *column, const char *reason)
{
    column->role = ROLE_UNUSED;
    note("%s is left out: %s", column_title(column), reason);
}

static void review_categories(const struct labelled_column *labelled, struct contents contents)
{
    struct column *column = labelled->column;
    if (!column->declared && labels_hardly_repeat(labelled->count, labelled->present)) {
        leave_out(column,
                  "its values seldom repeat, like ids or codes; --categorical or --text keeps it");
        return;
    }
    if (!column->declared)
        contents_warn_of_numbers(column, contents);
    labels_warn_alike(column->labels, NULL, labelled->count);
}

/* A model can do without a column that it would lose if it were not recognised. */
static void recognise(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    bool unique = labels_hardly_repeat(labelled->count, labelled->present);
    column->type = TYPE_CATEGORY;
    if (unique && numbering_is_id(labelled->dataset, column))
        return;
    for (size_t i = 0; i < COUNT(types) && column->type == TYPE_CATEGORY; i++)
        if (types[i].recognise(labelled))
            column->type = types[i].type;
    if (column->role == ROLE_INPUT && column->type != TYPE_CATEGORY && column->type != TYPE_NUMBER)
        note("%s gets the type %s; give --categorical if it holds categories", column_title(column),
             column_type_name(column->type));
}

static void infer_from_labels(struct dataset *dataset, struct column *column,
                              struct contents contents, struct list date_formats)
{
    struct labelled_column labelled = contents_count_labels(dataset, column, date_formats);
    if (!column->declared)
        recognise(&labelled);
    else if (column->type == TYPE_DATE)
        date_column_recognise(&labelled);
    for (size_t i = 0; i < COUNT(types) && column->role == ROLE_INPUT; i++)
        if (types[i].type == column->type)
            types[i].convert(&labelled);
    if (column->role == ROLE_INPUT && column->type == TYPE_CATEGORY)
        review_categories(&labelled, contents);
    free(labelled.rows);
}

/* Numbers may be ids, or dates such as 20240309. */
static void infer_from_numbers(struct dataset *dataset, struct column *column,
                               struct list date_formats)
{
    contents_make_numbers(dataset, column, true);
    if (column->role == ROLE_INPUT && numbering_is_id(dataset, column)) {
        leave_out(column, "its name and its values look like an id; give --number to use it");
        return;
    }
    if (column->role == ROLE_INPUT && numbering_counts_rows(dataset, column)) {
        leave_out(column, "it only counts the rows; give --number to use it");
        return;
    }
    if (column->role != ROLE_INPUT || column->declared ||
        !date_column_is_suspected(dataset, column, date_formats))
        return;
    column->labels = allocate(1, sizeof *column->labels);
    contents_make_labels(dataset, column);
    struct labelled_column labelled = contents_count_labels(dataset, column, date_formats);
    if (date_column_recognise(&labelled)) {
        column->type = TYPE_DATE;
        note("%s has the type date; --number overrides that", column_title(column));
        date_column_convert(&labelled);
    } else {
        contents_make_numbers(dataset, column, false);
    }
    free(labelled.rows);
}

static void find_input_type(struct dataset *dataset, struct column *column,
                            struct list date_formats)
{
    struct contents contents = {0};
    if (column->role == ROLE_INPUT && dataset->counts[column->position].missing == dataset->rows)
        leave_out(column, "it has no values");
    if (column->spelling.literal)
        contents_compare_by_value(column);
    if (column->type == TYPE_NUMBER) {
        contents = contents_count(dataset, column);
        if (!contents.words) {
            infer_from_numbers(dataset, column, date_formats);
            return;
        }
        column->spelling.factors = number_column_has_factors(column->labels, contents.numbers);
        if (column->role == ROLE_INPUT && !column->declared)
            contents_refuse_typos(dataset, column, contents);
        contents_make_labels(dataset, column);
    }
    infer_from_labels(dataset, column, contents, date_formats);
}

void input_type_infer(struct dataset *dataset, struct column *column, struct list date_formats)
{
    find_input_type(dataset, column, date_formats);
    if (column->role != ROLE_INPUT)
        return;
    if (column->type == TYPE_NUMBER)
        fillers_drop(dataset, column, false);
    contents_complete_spelling(dataset, column);
}

void input_type_infer_loosely(struct dataset *dataset, struct column *column, bool dates)
{
    if (column->type == TYPE_NUMBER && !contents_count(dataset, column).words) {
        contents_make_numbers(dataset, column, true);
        if (dates && date_column_is_suspected(dataset, column, (struct list){0}))
            column->labels = allocate(1, sizeof *column->labels);
    }
    if (column->type == TYPE_NUMBER && column->labels)
        contents_make_labels(dataset, column);
    if (column->labels) {
        struct labelled_column labelled = contents_count_labels(dataset, column, (struct list){0});
        column->type = dates && date_column_recognise(&labelled) ? TYPE_DATE : TYPE_CATEGORY;
        if (column->type == TYPE_DATE)
            date_column_convert(&labelled);
        free(labelled.rows);
    }
    if (column->type != TYPE_DATE && (numbering_is_id(dataset, column) ||
                                      (!column->labels && numbering_counts_rows(dataset, column))))
        column->role = ROLE_UNUSED;
}
