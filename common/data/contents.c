#include "data/contents.h"

#include "base/memory.h"
#include "text/sets.h"

#include <stdlib.h>

#define TYPO "is not a number, unlike most of its column; correct it, or give --missing"

enum { GLANCE_ROWS = 1000 };

/* A program that quotes every field also quotes NA. */
static bool is_quoted_missing(const struct column *column, size_t id, const struct missing *missing)
{
    return !column->spelling.literal &&
           missing_matches(missing, field_of(labels_text(column->labels, id)), false);
}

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

struct contents contents_count(const struct dataset *dataset, const struct column *column)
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

void contents_refuse_typos(struct dataset *dataset, struct column *column, struct contents contents)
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

void contents_warn_of_numbers(const struct column *column, struct contents contents)
{
    if (contents.words && contents.numbers && !sets_find_example(column->labels))
        warning("%s holds %zu number%s among its text, and all are taken as categories",
                column_title(column), contents.numbers, plural((double)contents.numbers));
}

void contents_make_labels(struct dataset *dataset, const struct column *column)
{
    for (size_t row = 0; row < dataset->rows; row++) {
        double value = dataset_value(dataset, row, column);
        size_t id = isnan(value) ? value_unbox(value) : labels_add_number(column->labels, value);
        dataset_set(dataset, row, column, id == NOT_FOUND ? NAN : (double)id);
    }
}

void contents_make_numbers(struct dataset *dataset, struct column *column, bool boxed)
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

struct labelled_column contents_count_labels(struct dataset *dataset, struct column *column,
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

void contents_compare_by_value(struct column *column)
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

void contents_complete_spelling(const struct dataset *dataset, struct column *column)
{
    struct spelling *spelling = &column->spelling;
    spelling->factors &= column->type == TYPE_NUMBER;
    spelling->binary = column->type == TYPE_NUMBER && starts_binary(dataset, column);
    if (column->type != TYPE_CATEGORY)
        return;
    for (size_t id = 0; id < labels_count(column->labels) && column->labels->verbatim; id++)
        spelling->verbatim |= !isnan(labels_value(column->labels, id));
}
