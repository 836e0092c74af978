#include "data/numbering.h"

#include "base/memory.h"
#include "data/labelled.h"

#include <stdlib.h>

enum {
    MIN_COUNTED_ROWS = 20,
    MAX_SPREAD = 4, /* a part of a table has gaps in its counter */
};

/* Each list ends in NULL. */
static const char *const number_words[] = {"number", "num", "no",   "nr",    "index",
                                           "idx",    "id",  "code", "names", NULL};
static const char *const row_words[] = {"row",         "record", "line",   "entry",    "serial",
                                        "s",           "sl",     "sr",     "seq",      "obs",
                                        "observation", "case",   "sample", "instance", NULL};
static const char *const step_words[] = {
    "time", "step", "epoch", "cycle", "period", "tick",  "frame", "second",    "minute", "hour",
    "day",  "week", "month", "year",  "age",    "trial", "round", "iteration", NULL};
static const char *const class_words[] = {"class", "label", "category", NULL};

/* Cuts off the first of the words that the text ends with. False if there is none. */
static bool cut_ending(char *text, const char *const *words)
{
    for (size_t length = strlen(text); *words; words++) {
        if (length >= strlen(*words) && !strcmp(text + length - strlen(*words), *words)) {
            text[length - strlen(*words)] = '\0';
            return true;
        }
    }
    return false;
}

bool numbering_names_classes(const char *name)
{
    char *key = names_fold(name ? name : "");
    cut_ending(key, number_words);
    bool found = cut_ending(key, class_words);
    free(key);
    return found;
}

/* As RowNumber, "S. No" and # do. */
static bool names_rows(const char *name)
{
    char *key = names_fold(name);
    bool numbered = cut_ending(key, number_words), found = !*key && *name;
    for (const char *const *word = row_words; *word; word++)
        found |= !strcmp(key, *word) && (numbered || strlen(key) > 2);
    free(key);
    return found;
}

static bool names_steps(const char *name)
{
    char *key = names_fold(name);
    bool found = !strcmp(key, "t");
    for (const char *const *word = step_words; *word; word++)
        found |= strstr(key, *word) == key || cut_ending(key, (const char *const[]){*word, NULL});
    free(key);
    return found;
}

bool numbering_is_id(const struct dataset *dataset, const struct column *column)
{
    size_t missing;
    if (!column->name || !id_name_matches(column->name) || column->by_option)
        return false;
    for (size_t row = 0; row < dataset->rows; row++)
        if (fabs(fmod(dataset_value(dataset, row, column), 1)) > 0)
            return false;
    size_t distinct = dataset_distinct(dataset, column, &missing);
    return is_nearly_all(distinct, dataset->rows - missing) && 2 * missing < dataset->rows;
}

/* Whether the rows of each class stand together. */
static bool has_sorted_classes(const struct dataset *dataset)
{
    const struct labels *classes = schema_target(&dataset->schema, 0)->labels;
    size_t runs = 0;
    double last = NAN;
    for (size_t row = 0; row < dataset->rows && classes; row++) {
        double class = dataset_target(dataset, row, 0);
        runs += !isnan(class) && class != last;
        last = isnan(class) ? last : class;
    }
    return runs > 1 && runs <= labels_count(classes) && 2 * runs <= dataset->rows;
}

static bool is_only_input(const struct schema *schema)
{
    size_t inputs = 0;
    for (size_t i = 0; i < schema->count; i++)
        inputs += schema->columns[i].role == ROLE_INPUT;
    return inputs == 1;
}

bool numbering_counts_rows(const struct dataset *dataset, const struct column *column)
{
    const char *name = column->name ? column->name : "";
    bool named = names_rows(name);
    double low = INFINITY, high = -INFINITY;
    size_t missing;
    if (column->by_option || dataset->rows < MIN_COUNTED_ROWS)
        return false;
    for (size_t row = 0; row < dataset->rows; row++) {
        double value = dataset_value(dataset, row, column);
        if (value != floor(value) || (!named && value <= high))
            return false;
        low = MIN(low, value);
        high = MAX(high, value);
    }
    if (high - low >= MAX_SPREAD * (double)dataset->rows || is_only_input(&dataset->schema))
        return false;
    return named ? is_nearly_all(dataset_distinct(dataset, column, &missing), dataset->rows)
                 : !names_steps(name) && has_sorted_classes(dataset);
}
