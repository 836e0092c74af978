#include "data/target_type.h"

#include "data/contents.h"
#include "data/fillers.h"
#include "data/number_column.h"
#include "data/numbering.h"

#include <stdlib.h>

enum { MAX_NUMBERED_CLASSES = 32 };

static bool are_few_classes(size_t labels, size_t rows)
{
    return labels <= MAX_NUMBERED_CLASSES && rows >= 2 * labels;
}

static bool are_class_numbers(const struct column *target, size_t rows)
{
    const struct labels *labels = target->labels;
    size_t count = labels_count(labels);
    for (size_t id = 0; id < labels_count(labels); id++)
        if (fabs(fmod(labels_value(labels, id), 1)) > 0 &&
            !column_is_filler(target, labels_value(labels, id)))
            return false;
    return are_few_classes(count, rows) ||
           (numbering_names_classes(target->name) && count <= MAX_CLASSES && rows >= 2 * count);
}

/* Among numbers, the only labels without a value are quoted words for a missing one. */
static void drop_quoted_missing(struct dataset *dataset, const struct column *target)
{
    for (size_t row = 0; row < dataset->rows; row++) {
        double value = dataset_value(dataset, row, target);
        size_t id = isnan(value) ? value_unbox(value) : NOT_FOUND;
        if (id != NOT_FOUND && isnan(labels_value(target->labels, id)))
            dataset_set(dataset, row, target, NAN);
    }
}

/* The target has words. They may be numbers with a unit, or durations. */
static void infer_worded_target(struct dataset *dataset, struct column *column, int task,
                                struct contents contents)
{
    column->spelling.factors = number_column_has_factors(column->labels, contents.numbers);
    if (task == UNSET)
        contents_refuse_typos(dataset, column, contents);
    contents_make_labels(dataset, column);
    struct labelled_column labelled = contents_count_labels(dataset, column, (struct list){0});
    bool few = are_few_classes(labelled.count, labelled.present);
    column->type = TYPE_CATEGORY;
    if (task == TASK_REGRESS || (!few && number_column_recognise(&labelled))) {
        column->type = TYPE_NUMBER;
        number_column_convert(&labelled);
        fillers_drop(dataset, column, false);
    } else {
        contents_warn_of_numbers(column, contents);
    }
    free(labelled.rows);
}

static void infer_target(struct dataset *dataset, struct column *column, int task, bool says_task)
{
    struct contents contents = contents_count(dataset, column);
    if (column->spelling.literal)
        contents_compare_by_value(column);
    if (task == UNSET && (column->declared || column->spelling.literal))
        task = column->type == TYPE_CATEGORY ? TASK_CLASSIFY : TASK_REGRESS;
    if (task != TASK_CLASSIFY && contents.words) {
        infer_worded_target(dataset, column, task, contents);
        return;
    }
    if (task != TASK_CLASSIFY)
        fillers_drop(dataset, column, !says_task);
    if (task == UNSET) {
        drop_quoted_missing(dataset, column);
        bool classes = are_class_numbers(column, contents.numbers);
        size_t quoted = dataset->counts[column->position].texts > 0;
        task = classes ? TASK_CLASSIFY : TASK_REGRESS;
        if (classes && says_task && dataset->schema.target_count == 1 &&
            labels_count(column->labels) > 2 + quoted + column->spelling.filler_count)
            note("the target's whole numbers are taken as classes; to predict a number, give "
                 "--task regress");
    }
    column->type = TYPE_CATEGORY;
    if (task == TASK_CLASSIFY)
        contents_make_labels(dataset, column);
    else
        contents_make_numbers(dataset, column, true);
}

/* Several targets that hold only numbers are classes only if each has just two values. */
static bool need_regression(const struct dataset *dataset)
{
    bool varied = false;
    for (size_t t = 0; t < dataset->schema.target_count; t++) {
        const struct column *column = schema_target(&dataset->schema, t);
        if (column->type == TYPE_CATEGORY)
            return false;
        if (contents_count(dataset, column).words)
            continue;
        size_t quoted = dataset->counts[column->position].texts > 0;
        varied |=
            labels_count(column->labels) > 2 + quoted || !are_class_numbers(column, dataset->rows);
    }
    return varied;
}

void target_type_infer(struct dataset *dataset, int task, bool says_task)
{
    const struct schema *schema = &dataset->schema;
    bool several = schema->target_count > 1;
    bool numbers = several && task == UNSET && need_regression(dataset);
    for (size_t t = 0; t < schema->target_count && !schema_target(schema, t)->bags; t++) {
        struct column *column = schema_target(schema, t);
        bool is_number = numbers && !contents_count(dataset, column).words;
        infer_target(dataset, column, is_number ? TASK_REGRESS : task, says_task);
        contents_complete_spelling(dataset, column);
        if (several && (column->type != schema_target(schema, 0)->type ||
                        (column->labels && labels_count(column->labels) > 2)))
            die_usage("several targets must all be numbers, or all have two classes; train a model "
                      "of its own for %s",
                      column_title(column));
    }
}
