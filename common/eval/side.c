#include "eval/side.h"

#include "base/memory.h"
#include "eval/settings.h"
#include "table/columns.h"
#include "text/positive.h"

#include <stdlib.h>
#include <strings.h>

/* The column that the option gives, else the one of that name, else NOT_FOUND. */
static size_t find(const struct table *table, const char *option, const char *spec)
{
    const char *name = option + 2;
    if (spec)
        return columns_one(table, option, spec);
    size_t column = columns_named(table, name), before = names_find(&table->first_names, name);
    if (!table_name(table, 0) && before < AMBIGUOUS && table_width(table) == table->first_width)
        return before;
    if (column == NOT_FOUND && table->same_file && before != NOT_FOUND)
        table_die(table, NOT_FOUND, "the header lacks the column \"%s\", which is in use", name);
    return column;
}

/* The column that the first layout had at this place. With --by-file, each file stands alone. */
static size_t by_place(const struct table *table, size_t column)
{
    bool alone = eval_settings.by_file && !table->same_file;
    return alone || table->layouts == 1 ? column : columns_follow(table, column);
}

size_t side_truth_column(const struct table *table)
{
    size_t column = find(table, "--truth", eval_settings.truth);
    return column == NOT_FOUND ? by_place(table, 0) : column;
}

static size_t apart_from_truth(const struct side *side, size_t column, const char *what)
{
    if (!eval_settings.truth_file && column == side_truth_column(&side->table))
        die_usage("%s: column %zu would be both the truth and the %s; give --truth and --%s",
                  side->table.input.name, column + 1, what, what);
    return column;
}

size_t side_second_column(const struct side *side, const char *what)
{
    size_t column = by_place(&side->table, !eval_settings.truth_file);
    if (column >= table_width(&side->table))
        table_die(&side->table, NOT_FOUND,
                  "one column, but the truth and the %s are needed; if the truth is in another "
                  "file, give --truth-file",
                  what);
    if (table_name(&side->table, 0) && table_width(&side->table) > column + 1 &&
        side->table.layouts == 1 && strcasecmp(table_name(&side->table, column), what) != 0)
        note("the %s is taken from column %zu, \"%.80s\"; --%s chooses", what, column + 1,
             table_name(&side->table, column), what);
    return apart_from_truth(side, column, what);
}

size_t side_prediction_column(const struct side *side)
{
    size_t column = find(&side->table, "--prediction", eval_settings.prediction);
    if (column == NOT_FOUND)
        return side_second_column(side, "prediction");
    if (!eval_settings.prediction && !eval_settings.truth && !eval_settings.truth_file &&
        side->table.layouts == 1 && column > 0 && columns_named(&side->table, "truth") == NOT_FOUND)
        note("the truth is taken from column 1, \"%.80s\"; --truth chooses",
             table_name(&side->table, 0));
    return eval_settings.truth && eval_settings.prediction
               ? column
               : apart_from_truth(side, column, "prediction");
}

void *side_new_state(struct side *side, size_t group)
{
    for (; side->groups <= group; side->states[side->groups++] = NULL)
        side->states = grow(side->states, side->groups, sizeof *side->states);
    return side->states[group] = allocate(1, side->evaluator->state_size);
}

void side_declare(struct side *side, size_t id)
{
    for (; side->declaring <= id; side->declared[side->declaring++] = false)
        side->declared = grow(side->declared, side->declaring, sizeof *side->declared);
    side->declared[id] = true;
}

static void append_class(struct side *side, size_t id)
{
    side->classes = grow(side->classes, side->class_count, sizeof *side->classes);
    side->classes[side->class_count++] = id;
}

/* The driver has added them to the labels, and seen that they differ. */
static void take_listed(struct side *side, bool *present)
{
    struct list list = options_list(eval_settings.labels);
    for (size_t i = 0; i < list.count; i++) {
        append_class(side, labels_find(side->labels, list.at[i], false));
        present[side->classes[i]] = false;
    }
    options_free_list(&list);
}

uint32_t *side_set_classes(struct side *side, bool *present)
{
    size_t count;
    for (size_t id = 0; id < side->declaring; id++)
        present[id] |= side->declared[id];
    if (eval_settings.labels)
        take_listed(side, present);
    size_t *rest = labels_sorted(side->labels, present, &count);
    if (eval_settings.labels && count)
        warning("these classes are not in --labels, and come last: %s",
                labels_list(side->labels, rest, count));
    for (size_t i = 0; i < count; i++)
        append_class(side, rest[i]);
    free(rest);

    uint32_t *places = allocate(labels_count(side->labels), sizeof *places);
    for (size_t i = 0; i < side->class_count; i++)
        places[side->classes[i]] = (uint32_t)i;
    return places;
}

void side_check_overlap(const struct side *side, const bool *actual, const bool *predicted,
                        bool fatal)
{
    size_t counts[2] = {0};
    for (size_t id = 0; id < labels_count(side->labels); id++) {
        if (actual[id] && predicted[id])
            return;
        counts[0] += actual[id];
        counts[1] += predicted[id];
    }
    if (counts[0] < 2 || counts[1] < 2)
        return;
    size_t *truths = labels_sorted(side->labels, actual, &counts[0]);
    size_t *predictions = labels_sorted(side->labels, predicted, &counts[1]);
    (fatal ? die
           : warning)("the truth (%.600s) and the predictions (%.600s) have no label in "
                      "common; check --truth and --prediction, or for clusters use nn-cluster",
                      labels_list(side->labels, truths, counts[0]),
                      labels_list(side->labels, predictions, counts[1]));
    free(truths);
    free(predictions);
}

void side_demand_positive(const struct side *side, const char *what)
{
    if (side->positive == NOT_FOUND)
        positive_demand(side->labels, side->classes, side->class_count, what);
}
