#include "eval/roles.h"

#include "base/memory.h"
#include "eval/ids.h"
#include "table/columns.h"
#include "text/positive.h"

#include <stdlib.h>
#include <strings.h>

/* The best name comes first, and is also that of the role and of its option. */
static const char *const truth_names[] = {"truth", "y_true", "actual", "observed",
                                          "gold",  "label",  NULL};
static const char *const prediction_names[] = {"prediction", "y_pred", "predicted",
                                               "pred",       "yhat",   NULL};
static const char *const score_names[] = {"score", "y_score", "probability", "prob", NULL};

enum { MAX_PLACES = 3 };

/* The first columns that are no ids. */
struct places {
    size_t at[MAX_PLACES], count;
};

void roles_hint(struct table *table)
{
    for (const char *const *name = truth_names; *name; name++)
        names_add(&table->hints.usual, *name);
    for (const char *const *name = prediction_names; *name; name++)
        names_add(&table->hints.usual, *name);
}

/* Whether the table's columns are found anew, rather than followed from its first layout. */
static bool stands_alone(const struct eval_config *config, const struct table *table)
{
    return table->layouts == 1 || (config->by_file && !table->same_file);
}

static bool is_given_as(const struct names *names, size_t column, const char *spec)
{
    char *end;
    return spec &&
           (names_find(names, spec) == column || (strtoull(spec, &end, 10) == column + 1 && !*end));
}

/* Whether an option has another use for a column that bears one of the usual names. */
static bool is_taken(const struct eval_config *config, const struct table *table, size_t column,
                     bool is_truth_file)
{
    const char *specs[] = {config->id,
                           config->weight,
                           config->by,
                           config->unit,
                           is_truth_file || !config->truth_file ? config->truth : NULL,
                           is_truth_file ? NULL : config->prediction};
    for (size_t i = 0; i < COUNT(specs); i++)
        if (is_given_as(&table->plan.layout.names, column, specs[i]))
            return true;
    bool *scores = columns_flags(table, "--score", is_truth_file ? NULL : config->score);
    bool taken = scores[column];
    free(scores);
    return taken;
}

/* A later file with no header has that of the first, if it is as wide. */
static size_t find_name(const struct table *table, const char *name)
{
    size_t before = names_find(&table->first_names, name);
    if (!table_name(table, 0) && before < AMBIGUOUS && table_width(table) == table->first_width)
        return before;
    return columns_named(table, name);
}

static size_t find_usual(const struct eval_config *config, const struct table *table,
                         const char *const *names, bool is_truth_file)
{
    for (const char *const *name = names; *name; name++) {
        size_t column = find_name(table, *name);
        if (column != NOT_FOUND &&
            (name == names || !is_taken(config, table, column, is_truth_file)))
            return column;
    }
    size_t before = NOT_FOUND;
    for (const char *const *name = names; *name && before == NOT_FOUND; name++)
        before = names_find(&table->first_names, *name);
    if (table->same_file && before < AMBIGUOUS &&
        find_name(table, table->first_names.at[before]) == NOT_FOUND)
        table_die(table, NOT_FOUND, "the header lacks the column \"%s\", which is in use",
                  table->first_names.at[before]);
    return NOT_FOUND;
}

static struct places list_places(const struct eval_config *config, const struct table *table,
                                 bool doubt_ids)
{
    bool alone = stands_alone(config, table);
    const struct names *names = alone ? &table->plan.layout.names : &table->first_names;
    size_t width = alone ? table_width(table) : table->first_width;
    struct places places = {0};
    for (size_t i = 0; i < width && places.count < MAX_PLACES; i++) {
        bool is_id = i < names->count && ids_is_name(names->at[i]) &&
                     !(doubt_ids && (!alone || ids_may_be_labels(table, i)));
        bool chosen = !config->truth_file && (is_given_as(names, i, config->truth) ||
                                              is_given_as(names, i, config->prediction));
        if (chosen || (!is_id && !is_given_as(names, i, config->id)))
            places.at[places.count++] = i;
    }
    return places;
}

/* Dies unless there are enough: one under --truth-file, else two. */
static struct places find_places(const struct eval_config *config, const struct table *table)
{
    size_t needed = config->truth_file ? 1 : 2;
    struct places places = list_places(config, table, false);
    if (places.count < needed)
        places = list_places(config, table, true);
    if (places.count < needed && config->truth_file)
        table_die(table, NOT_FOUND,
                  "there is nothing but ids; --truth and --prediction choose the columns");
    if (places.count < needed)
        table_die(table, NOT_FOUND,
                  "%s, but the truth and the prediction are needed; if the truth is in another "
                  "file, give --truth-file%s",
                  table_width(table) == 1 ? "one column"
                  : places.count          ? "one column besides the ids"
                                          : "nothing but ids",
                  table_width(table) == 1 ? "" : ", or else --truth and --prediction");
    return places;
}

static size_t column_at(const struct eval_config *config, const struct table *table,
                        const struct places *places, size_t place)
{
    return stands_alone(config, table) ? places->at[place]
                                       : columns_follow(table, places->at[place]);
}

static void note_choice(const struct table *table, const char *role, size_t column)
{
    const char *name = table_name(table, column);
    if (name && table->layouts == 1 && strcasecmp(name, role) != 0)
        note("the %s is taken from the column \"%.80s\"; --%s chooses", role, name, role);
}

static size_t named_truth(const struct eval_config *config, const struct table *table)
{
    if (config->truth)
        return columns_one(table, "--truth", config->truth);
    return find_usual(config, table, truth_names, config->truth_file);
}

/* The first place; but of just two columns, the one that is not named as the prediction. */
static size_t placed_truth(const struct eval_config *config, const struct table *table)
{
    struct places places = find_places(config, table);
    size_t first = column_at(config, table, &places, 0);
    bool swapped = places.count == 2 &&
                   first == find_usual(config, table, prediction_names, config->truth_file);
    return swapped ? column_at(config, table, &places, 1) : first;
}

size_t roles_truth(const struct eval_config *config, const struct table *table)
{
    size_t column = named_truth(config, table);
    if (column != NOT_FOUND) {
        if (!config->truth)
            note_choice(table, "truth", column);
        return column;
    }
    column = placed_truth(config, table);
    if (config->truth_file && find_places(config, table).count > 1)
        warning("%s has %zu columns, and the truth is taken from %s; --truth chooses",
                table->input.name, table_width(table), table_column_title(table, column));
    else if (table_width(table) > 2 || column > 0)
        note_choice(table, "truth", column);
    return column;
}

static size_t apart_from_truth(const struct predictions *predictions, size_t column,
                               const char *role)
{
    const struct table *table = &predictions->table;
    if (!predictions->config->truth_file && column == table_column_at(table, 0))
        die_usage("%s: %s would be both the truth and the %s; give --truth and --%s",
                  table->input.name, table_column_title(table, column), role, role);
    return column;
}

/* The first place from column 2 on that is not the truth's; of just two columns, the one that is
 * not named as the truth. Under --truth-file the places count from column 1. */
static size_t second_place(const struct predictions *predictions)
{
    const struct eval_config *config = predictions->config;
    const struct table *table = &predictions->table;
    struct places places = find_places(config, table);
    size_t place = !config->truth_file && places.at[0] == 0;
    size_t column = column_at(config, table, &places, place);
    size_t truth = config->truth_file ? find_usual(config, table, truth_names, false)
                                      : table_column_at(table, 0);
    if (column != truth || (place == 1 && config->truth))
        return column;
    if (places.count == 2)
        return column_at(config, table, &places, !place);
    return config->truth_file ? column : column_at(config, table, &places, place + 1);
}

static size_t placed_prediction(const struct predictions *predictions, const char *role)
{
    size_t column = apart_from_truth(predictions, second_place(predictions), role);
    size_t usual = !predictions->config->truth_file;
    if (table_width(&predictions->table) > usual + 1 || column != usual)
        note_choice(&predictions->table, role, column);
    return column;
}

bool roles_names_prediction(const struct predictions *predictions)
{
    return predictions->config->prediction || find_usual(predictions->config, &predictions->table,
                                                         prediction_names, false) != NOT_FOUND;
}

size_t roles_prediction(const struct predictions *predictions)
{
    const struct eval_config *config = predictions->config;
    const struct table *table = &predictions->table;
    if (config->prediction) {
        size_t column = columns_one(table, "--prediction", config->prediction);
        return config->truth ? column : apart_from_truth(predictions, column, "prediction");
    }
    size_t column = find_usual(config, table, prediction_names, false);
    if (column == NOT_FOUND)
        return placed_prediction(predictions, "prediction");
    note_choice(table, "prediction", apart_from_truth(predictions, column, "prediction"));
    return column;
}

size_t roles_positive_among(const struct predictions *predictions, const size_t *columns,
                            size_t count)
{
    const struct table *table = &predictions->table;
    const char *positive = predictions->config->positive;
    struct labels names = {0};
    size_t place = NOT_FOUND;
    for (size_t i = 0; i < count && table_name(table, 0); i++)
        labels_add(&names, table_name(table, columns[i]), false);
    if (labels_count(&names) == count && positive)
        place = labels_find(&names, positive, false);
    else if (labels_count(&names) == count && count == 2)
        place = positive_find(&names, (size_t[]){0, 1}, count, NULL);
    labels_free(&names);
    return place;
}

/* Where the columns from `first` on are named for classes, that of the positive one. */
static size_t positive_column(const struct predictions *predictions, size_t first)
{
    size_t count = table_width(&predictions->table) - first;
    size_t *columns = allocate(count, sizeof *columns);
    for (size_t i = 0; i < count; i++)
        columns[i] = first + i;
    size_t place = roles_positive_among(predictions, columns,
                                        predictions->config->positive ? count : MIN(count, 2));
    free(columns);
    return place == NOT_FOUND ? NOT_FOUND : first + place;
}

size_t roles_score(const struct predictions *predictions)
{
    const struct eval_config *config = predictions->config;
    const struct table *table = &predictions->table;
    size_t second = second_place(predictions);
    size_t prediction = find_usual(config, table, prediction_names, false);
    size_t score = find_usual(config, table, score_names, false);
    bool is_other = score == 0 || second == prediction ||
                    second == find_usual(config, table, truth_names, false);
    if (score == NOT_FOUND)
        score = positive_column(predictions, second);
    else if (!is_other)
        score = NOT_FOUND;
    if (score != NOT_FOUND) {
        note_choice(table, "score", apart_from_truth(predictions, score, "score"));
        return score;
    }
    size_t column = placed_prediction(predictions, "score");
    if (column == columns_named(table, "prediction"))
        table_die(table, NOT_FOUND,
                  "there are predictions, but no p: or score: columns; name the scores with "
                  "--score, or evaluate labels with nn-prf");
    return column;
}
