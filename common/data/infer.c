#include "data/infer.h"

#include "base/memory.h"
#include "data/date_column.h"
#include "data/fillers.h"
#include "data/number_column.h"
#include "data/numbering.h"
#include "data/text_column.h"
#include "text/sets.h"

#include <stdlib.h>

#define TYPO "is not a number, unlike most of its column; correct it, or give --missing"

enum { MAX_NUMBERED_CLASSES = 32, GLANCE_ROWS = 1000 };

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

/* A program that quotes every field also quotes NA. */
static bool is_quoted_missing(const struct column *column, size_t id, const struct missing *missing)
{
    return !column->spelling.literal &&
           missing_matches(missing, field_of(labels_text(column->labels, id)), false);
}

/* What a column holds. Words are labels that are no numbers. */
struct contents {
    size_t numbers, words;
    size_t first_word;  /* its id */
    bool only_infinity; /* each word is one for infinity */
};

/* The numbers that came as boxed labels, to keep their spelling, and so were counted as text. */
static size_t count_spelled_numbers(const struct dataset *dataset, const struct column *column)
{
    size_t count = 0;
    for (size_t row = 0;
         row < dataset->rows && column->labels->verbatim && column->role != ROLE_TARGET; row++) {
        double value = dataset_value(dataset, row, column);
        size_t id = isnan(value) ? value_unbox(value) : NOT_FOUND;
        count += id != NOT_FOUND && isfinite(labels_value(column->labels, id));
    }
    return count;
}

static struct contents count_contents(const struct dataset *dataset, const struct column *column)
{
    const struct column_counts *counts = &dataset->counts[column->position];
    struct contents contents = {.numbers = dataset->rows - counts->missing - counts->texts,
                                .first_word = NOT_FOUND,
                                .only_infinity = true};
    size_t spelled = count_spelled_numbers(dataset, column);
    contents.numbers += spelled;
    struct missing missing = missing_from(dataset->schema.missing);
    for (size_t id = 0; id < counts->sourced; id++) {
        if (!counts->sources[id].file || (spelled && isfinite(labels_value(column->labels, id))) ||
            (contents.numbers && is_quoted_missing(column, id, &missing)))
            continue;
        contents.words = counts->texts - spelled;
        contents.first_word = MIN(contents.first_word, id);
        contents.only_infinity &= isinf(labels_value(column->labels, id)) != 0;
    }
    missing_free(&missing);
    return contents;
}

/* Dies if a few words, or infinity, stand among numbers. */
static void refuse_typos(struct dataset *dataset, struct column *column, struct contents contents)
{
    struct labelled_column labelled = {dataset, column, &dataset->counts[column->position]};
    if (column->spelling.factors)
        return;
    if (contents.numbers && contents.only_infinity)
        labelled_refuse(&labelled, contents.first_word,
                        "is not a finite number; correct it, or give --missing");
    if (is_nearly_all(contents.numbers, contents.numbers + contents.words))
        labelled_refuse(&labelled, contents.first_word,
                        column->role == ROLE_TARGET ? TYPO " or --task classify"
                                                    : TYPO
                            " or --categorical; if it has a unit, give --number");
}

static void warn_of_numbers(const struct column *column, struct contents contents)
{
    if (contents.words && contents.numbers && !sets_find_example(column->labels))
        warning("%s holds %zu number%s among its text, and all are taken as categories",
                column_title(column), contents.numbers, plural((double)contents.numbers));
}

/* Makes each value the id of a label, numbers too. */
static void make_labels(struct dataset *dataset, const struct column *column)
{
    for (size_t row = 0; row < dataset->rows; row++) {
        double value = dataset_value(dataset, row, column);
        size_t id = isnan(value) ? value_unbox(value) : labels_add_number(column->labels, value);
        dataset_set(dataset, row, column, id == NOT_FOUND ? NAN : (double)id);
    }
}

/* The other way round: a label becomes its number, and is missing if it has none. */
static void make_numbers(struct dataset *dataset, struct column *column, bool boxed)
{
    for (size_t row = 0; row < dataset->rows && labels_count(column->labels); row++) {
        double value = dataset_value(dataset, row, column);
        size_t id = isnan(value) ? value_unbox(value) : boxed ? NOT_FOUND : (size_t)value;
        if (id != NOT_FOUND)
            dataset_set(dataset, row, column, labels_value(column->labels, id));
    }
    labels_free(column->labels);
    free(column->labels);
    column->labels = NULL;
    column->type = TYPE_NUMBER;
    column->spelling.literal = false;
}

/* Release it with free(rows). */
static struct labelled_column count_labels(struct dataset *dataset, struct column *column,
                                           struct list date_formats)
{
    struct subset all = dataset_all(dataset);
    struct missing missing = missing_from(dataset->schema.missing);
    struct labelled_column labelled = {.dataset = dataset,
                                       .column = column,
                                       .counts = &dataset->counts[column->position],
                                       .date_formats = date_formats,
                                       .rows = subset_count_labels(all, column),
                                       .count = labels_count(column->labels)};
    for (size_t id = 0; id < labelled.count; id++) {
        labelled.rows[id] = is_quoted_missing(column, id, &missing) ? 0 : labelled.rows[id];
        labelled.present += labelled.rows[id];
    }
    missing_free(&missing);
    free(all.rows);
    return labelled;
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
        warn_of_numbers(column, contents);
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
    struct labelled_column labelled = count_labels(dataset, column, date_formats);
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
    make_numbers(dataset, column, true);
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
    make_labels(dataset, column);
    struct labelled_column labelled = count_labels(dataset, column, date_formats);
    if (date_column_recognise(&labelled)) {
        column->type = TYPE_DATE;
        note("%s has the type date; --number overrides that", column_title(column));
        date_column_convert(&labelled);
    } else {
        make_numbers(dataset, column, false);
    }
    free(labelled.rows);
}

/* An ARFF file's labels were kept as written. That is needed only if two are the same number, or
 * one has zeros in front. */
static void compare_by_value_if_safe(struct column *column)
{
    struct labels by_value = {0};
    bool zeros = false;
    for (size_t id = 0; id < labels_count(column->labels); id++) {
        labels_add(&by_value, labels_text(column->labels, id), false);
        zeros |= labels_has_zeros(labels_text(column->labels, id));
    }
    bool safe = !zeros && labels_count(&by_value) == labels_count(column->labels);
    labels_free(safe ? column->labels : &by_value);
    if (safe)
        *column->labels = by_value;
}

static bool starts_binary(const struct dataset *dataset, const struct column *column)
{
    bool seen[2] = {false, false};
    for (size_t row = 0; row < dataset->rows && row < GLANCE_ROWS; row++) {
        double value = dataset_value(dataset, row, column);
        if (value == 0 || value == 1)
            seen[value == 1] = true;
        else if (!isnan(value))
            return false;
    }
    return seen[0] && seen[1];
}

/* Keeps what new rows need to be read as the column was, once it has its type. */
static void complete_spelling(const struct dataset *dataset, struct column *column)
{
    struct spelling *spelling = &column->spelling;
    spelling->factors &= column->type == TYPE_NUMBER;
    spelling->binary = column->type == TYPE_NUMBER && starts_binary(dataset, column);
    if (column->type != TYPE_CATEGORY)
        return;
    for (size_t id = 0; id < labels_count(column->labels) && column->labels->verbatim; id++)
        spelling->verbatim |= !isnan(labels_value(column->labels, id));
}

static void find_input_type(struct dataset *dataset, struct column *column,
                            struct list date_formats)
{
    struct contents contents = {0};
    if (column->role == ROLE_INPUT && dataset->counts[column->position].missing == dataset->rows)
        leave_out(column, "it has no values");
    if (column->spelling.literal)
        compare_by_value_if_safe(column);
    if (column->type == TYPE_NUMBER) {
        contents = count_contents(dataset, column);
        if (!contents.words) {
            infer_from_numbers(dataset, column, date_formats);
            return;
        }
        column->spelling.factors = number_column_has_factors(column->labels, contents.numbers);
        if (column->role == ROLE_INPUT && !column->declared)
            refuse_typos(dataset, column, contents);
        make_labels(dataset, column);
    }
    infer_from_labels(dataset, column, contents, date_formats);
}

void infer_input(struct dataset *dataset, struct column *column, struct list date_formats)
{
    find_input_type(dataset, column, date_formats);
    if (column->role != ROLE_INPUT)
        return;
    if (column->type == TYPE_NUMBER)
        fillers_drop(dataset, column, false);
    complete_spelling(dataset, column);
}

void infer_loosely(struct dataset *dataset, struct column *column, bool dates)
{
    if (column->type == TYPE_NUMBER && !count_contents(dataset, column).words) {
        make_numbers(dataset, column, true);
        if (dates && date_column_is_suspected(dataset, column, (struct list){0}))
            column->labels = allocate(1, sizeof *column->labels);
    }
    if (column->type == TYPE_NUMBER && column->labels)
        make_labels(dataset, column);
    if (column->labels) {
        struct labelled_column labelled = count_labels(dataset, column, (struct list){0});
        column->type = dates && date_column_recognise(&labelled) ? TYPE_DATE : TYPE_CATEGORY;
        if (column->type == TYPE_DATE)
            date_column_convert(&labelled);
        free(labelled.rows);
    }
    if (column->type != TYPE_DATE && (numbering_is_id(dataset, column) ||
                                      (!column->labels && numbering_counts_rows(dataset, column))))
        column->role = ROLE_UNUSED;
}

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
        refuse_typos(dataset, column, contents);
    make_labels(dataset, column);
    struct labelled_column labelled = count_labels(dataset, column, (struct list){0});
    bool few = are_few_classes(labelled.count, labelled.present);
    column->type = TYPE_CATEGORY;
    if (task == TASK_REGRESS || (!few && number_column_recognise(&labelled))) {
        column->type = TYPE_NUMBER;
        number_column_convert(&labelled);
        fillers_drop(dataset, column, false);
    } else {
        warn_of_numbers(column, contents);
    }
    free(labelled.rows);
}

static void infer_target(struct dataset *dataset, struct column *column, int task, bool says_task)
{
    struct contents contents = count_contents(dataset, column);
    if (column->spelling.literal)
        compare_by_value_if_safe(column);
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
        make_labels(dataset, column);
    else
        make_numbers(dataset, column, true);
}

/* Several targets that hold only numbers are classes only if each has just two values. */
static bool need_regression(const struct dataset *dataset)
{
    bool varied = false;
    for (size_t t = 0; t < dataset->schema.target_count; t++) {
        const struct column *column = schema_target(&dataset->schema, t);
        if (column->type == TYPE_CATEGORY)
            return false;
        if (count_contents(dataset, column).words)
            continue;
        size_t quoted = dataset->counts[column->position].texts > 0;
        varied |=
            labels_count(column->labels) > 2 + quoted || !are_class_numbers(column, dataset->rows);
    }
    return varied;
}

void infer_targets(struct dataset *dataset, int task, bool says_task)
{
    const struct schema *schema = &dataset->schema;
    bool several = schema->target_count > 1;
    bool numbers = several && task == UNSET && need_regression(dataset);
    for (size_t t = 0; t < schema->target_count && !schema_target(schema, t)->bags; t++) {
        struct column *column = schema_target(schema, t);
        bool is_number = numbers && !count_contents(dataset, column).words;
        infer_target(dataset, column, is_number ? TASK_REGRESS : task, says_task);
        complete_spelling(dataset, column);
        if (several && (column->type != schema_target(schema, 0)->type ||
                        (column->labels && labels_count(column->labels) > 2)))
            die_usage("several targets must all be numbers, or all have two classes; train a model "
                      "of its own for %s",
                      column_title(column));
    }
}
