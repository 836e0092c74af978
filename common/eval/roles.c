/* A choice of a column has three outcomes. A plain choice is made in silence. A doubtful one gets a
 * message that names the option which decides. An impossible one is an error. */
#include "eval/roles.h"

#include "base/memory.h"
#include "table/columns.h"
#include "text/positive.h"

#include <stdlib.h>
#include <strings.h>

/* The best name comes first. It is also the name of the role and of its option. */
static const char *const truth_names[] = {"truth", "y_true", "actual", "observed",
                                          "gold",  "label",  NULL};
static const char *const prediction_names[] = {"prediction", "y_pred", "predicted",
                                               "pred",       "yhat",   NULL};
static const char *const score_names[] = {"score", "y_score", "probability", "prob", NULL};

/* The sum of rounded probabilities may be this far from 1. */
#define SUM_TOLERANCE 0.05

enum { MAX_CANDIDATES = 3, SAMPLED_ROWS = 64 };

/* The first columns that are not ids, numbered as under the table's first header. */
struct candidates {
    size_t at[MAX_CANDIDATES], count;
};

void roles_hint(struct table *table)
{
    for (const char *const *name = truth_names; *name; name++)
        names_add(&table->hints.usual, *name);
    for (const char *const *name = prediction_names; *name; name++)
        names_add(&table->hints.usual, *name);
}

/* As in id, index, row_id and PassengerId. But a class_id is a label. */
static bool is_id_name(const char *name)
{
    static const char *const words[] = {"label", "class", "cluster", "category", "target",
                                        "true",  "truth", "actual",  "gold",     "pred"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (!strncasecmp(name, words[i], strlen(words[i])))
            return false;
    return id_name_matches(name);
}

size_t roles_id(const struct eval_config *config, const struct table *table)
{
    if (config->id)
        return columns_one(table, "--id", config->id);
    for (size_t i = 0; i < table_width(table) && table_name(table, i); i++)
        if (is_id_name(table_name(table, i)))
            return i;
    return NOT_FOUND;
}

bool roles_id_number(struct field id, double *value)
{
    return field_number(id, false, value) && fabs(*value) < 0x1p53;
}

/* Whether a column such as topic_id repeats a value in its first rows. */
static bool may_be_labels(const struct table *table, size_t column)
{
    struct field fields[SAMPLED_ROWS];
    if (table_layout_number(table) > 1)
        return true;
    for (size_t row = 0; row < SAMPLED_ROWS && table_sample_field(table, row, column, &fields[row]);
         row++)
        for (size_t earlier = 0; earlier < row; earlier++)
            if (field_same(fields[earlier], fields[row]))
                return !id_name_is_bare(table_name(table, column));
    return false;
}

static bool is_given_as(const struct names *names, size_t column, const char *spec)
{
    char *end;
    return spec &&
           (names_find(names, spec) == column || (strtoull(spec, &end, 10) == column + 1 && !*end));
}

/* Whether an option has another use for a column. */
static bool is_taken(const struct eval_config *config, const struct table *table, size_t column,
                     bool is_truth_file)
{
    const char *specs[] = {config->id, config->weight, config->unit,
                           is_truth_file || !config->truth_file ? config->truth : NULL,
                           is_truth_file ? NULL : config->prediction};
    bool *scores = columns_flags(table, "--score", is_truth_file ? NULL : config->score);
    bool taken = scores[column];
    for (size_t i = 0; i < COUNT(specs); i++)
        taken |= is_given_as(&table_layout(table)->names, column, specs[i]);
    struct list by = config->by ? options_list(config->by) : (struct list){0};
    for (size_t i = 0; i < by.count; i++)
        taken |= is_given_as(&table_layout(table)->names, column, by.at[i]);
    options_free_list(&by);
    free(scores);
    return taken;
}

/* A later file with no header has that of the first, if it is as wide. */
static size_t find_name(const struct table *table, const char *name)
{
    size_t before = names_find(table_first_names(table), name);
    if (!table_name(table, 0) && before < AMBIGUOUS &&
        table_width(table) == table_first_width(table))
        return before;
    return columns_named(table, name);
}

/* The column that has the best of these names and no other use; or NOT_FOUND. */
static size_t find_usual(const struct eval_config *config, const struct table *table,
                         const char *const *names, bool is_truth_file)
{
    const char *before = NULL; /* the best of them under the first header */
    for (const char *const *name = names; *name; name++) {
        size_t column = find_name(table, *name);
        if (column != NOT_FOUND &&
            (name == names || !is_taken(config, table, column, is_truth_file)))
            return column;
        if (!before && names_find(table_first_names(table), *name) < AMBIGUOUS)
            before = *name;
    }
    if (before && !table_starts_file(table) && find_name(table, before) == NOT_FOUND)
        table_die(table, NOT_FOUND, "the header lacks the column \"%s\", which is in use", before);
    return NOT_FOUND;
}

static struct candidates list_candidates(const struct eval_config *config,
                                         const struct table *table, bool ids_may_be_labels)
{
    const struct names *names = table_first_names(table);
    struct candidates candidates = {0};
    for (size_t i = 0; i < table_first_width(table) && candidates.count < MAX_CANDIDATES; i++) {
        bool is_id = i < names->count && is_id_name(names->at[i]) &&
                     !(ids_may_be_labels && may_be_labels(table, i));
        bool chosen = !config->truth_file && (is_given_as(names, i, config->truth) ||
                                              is_given_as(names, i, config->prediction));
        if (chosen || (!is_id && !is_given_as(names, i, config->id)))
            candidates.at[candidates.count++] = i;
    }
    return candidates;
}

/* Dies unless there are enough: one under --truth-file, else two. */
static struct candidates find_candidates(const struct eval_config *config,
                                         const struct table *table)
{
    size_t needed = config->truth_file ? 1 : 2;
    struct candidates candidates = list_candidates(config, table, false);
    if (candidates.count < needed)
        candidates = list_candidates(config, table, true);
    if (candidates.count >= needed)
        return candidates;
    if (!candidates.count)
        table_die(table, NOT_FOUND,
                  "there is nothing but ids; --truth and --prediction choose the columns");
    bool ids = table_width(table) > 1;
    table_die(table, NOT_FOUND,
              "one column%s, but the truth and the prediction are needed; if the truth is in "
              "another file, give --truth-file%s",
              ids ? " besides the ids" : "", ids ? ", or else --truth and --prediction" : "");
}

static size_t note_choice(const struct table *table, const char *role, size_t column)
{
    const char *name = table_name(table, column);
    if (name && table_layout_number(table) == 1 && strcasecmp(name, role) != 0)
        note("the %s is taken from the column \"%.80s\"; --%s chooses another", role, name, role);
    return column;
}

/* By place it is the first column; but of just two, the one that is not named as the prediction. */
size_t roles_truth(const struct eval_config *config, const struct table *table)
{
    if (config->truth)
        return columns_one(table, "--truth", config->truth);
    if (table_layout(table)->format == FORMAT_LIBSVM)
        return 0;
    size_t column = find_usual(config, table, truth_names, config->truth_file);
    if (column != NOT_FOUND)
        return note_choice(table, "truth", column);
    struct candidates candidates = find_candidates(config, table);
    column = columns_follow(table, candidates.at[0]);
    if (candidates.count == 2 &&
        column == find_usual(config, table, prediction_names, config->truth_file))
        column = columns_follow(table, candidates.at[1]);
    if (config->truth_file && candidates.count > 1)
        warning("%s has %zu columns, and the truth is taken from %s; --truth chooses another",
                table_file_name(table), table_width(table), table_column_title(table, column));
    else if (table_width(table) > 2 || column > 0)
        note_choice(table, "truth", column);
    return column;
}

/* Takes a column for the prediction or the score. It cannot be the truth as well. */
static size_t adopt(const struct evaluation *evaluation, const char *role, size_t column,
                    bool plain)
{
    const struct table *table = &evaluation->table;
    if (!evaluation->config->truth_file && column == table_column_at(table, 0))
        die_usage("%s: %s would be both the truth and the %s; give --truth and --%s",
                  table_file_name(table), table_column_title(table, column), role, role);
    return plain ? column : note_choice(table, role, column);
}

static size_t find_beside_truth(const struct evaluation *evaluation, const char *const *names)
{
    return find_usual(evaluation->config, &evaluation->table, names, false);
}

/* The first place from column 2 on that is not the truth's; of just two columns, the one that is
 * not named as the truth. Under --truth-file the places count from column 1. */
static size_t second_place(const struct evaluation *evaluation)
{
    const struct eval_config *config = evaluation->config;
    const struct table *table = &evaluation->table;
    struct candidates candidates = find_candidates(config, table);
    size_t place = !config->truth_file && candidates.at[0] == 0;
    size_t column = columns_follow(table, candidates.at[place]);
    size_t truth =
        config->truth_file ? find_beside_truth(evaluation, truth_names) : table_column_at(table, 0);
    if (column != truth || (place == 1 && config->truth))
        return column;
    if (candidates.count == 2)
        return columns_follow(table, candidates.at[!place]);
    return config->truth_file ? column : columns_follow(table, candidates.at[place + 1]);
}

static size_t adopt_second(const struct evaluation *evaluation, const char *role)
{
    size_t column = second_place(evaluation), usual = !evaluation->config->truth_file;
    return adopt(evaluation, role, column,
                 column == usual && table_width(&evaluation->table) == usual + 1);
}

bool roles_names_prediction(const struct evaluation *evaluation)
{
    return evaluation->config->prediction ||
           find_beside_truth(evaluation, prediction_names) != NOT_FOUND;
}

size_t roles_prediction(const struct evaluation *evaluation)
{
    const struct eval_config *config = evaluation->config;
    size_t column = config->prediction
                        ? columns_one(&evaluation->table, "--prediction", config->prediction)
                        : find_beside_truth(evaluation, prediction_names);
    if (column == NOT_FOUND)
        return adopt_second(evaluation, "prediction");
    if (config->prediction && config->truth)
        return column;
    return adopt(evaluation, "prediction", column, config->prediction);
}

size_t roles_positive_among(const struct evaluation *evaluation, const size_t *columns,
                            size_t count)
{
    const struct table *table = &evaluation->table;
    const char *positive = evaluation->config->positive;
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
static size_t positive_column(const struct evaluation *evaluation, size_t first)
{
    size_t count = table_width(&evaluation->table) - first;
    size_t *columns = allocate(count, sizeof *columns);
    for (size_t i = 0; i < count; i++)
        columns[i] = first + i;
    size_t place = roles_positive_among(evaluation, columns,
                                        evaluation->config->positive ? count : MIN(count, 2));
    free(columns);
    return place == NOT_FOUND ? NOT_FOUND : first + place;
}

/* How many columns from `first` on sum to 1 in each of the first rows; 0 if no two or more do. */
static size_t count_probabilities(const struct evaluation *evaluation, size_t first)
{
    const struct table *table = &evaluation->table;
    double sums[SAMPLED_ROWS] = {0}, p;
    struct field field;
    for (size_t column = first; column < table_width(table); column++) {
        bool complete = column > first;
        for (size_t row = 0; row < SAMPLED_ROWS && table_sample_field(table, row, column, &field);
             row++) {
            if (!field_number(field, table_rules(table)->comma, &p) || !(p >= 0))
                return 0;
            sums[row] += p;
            if (sums[row] > 1 + SUM_TOLERANCE)
                return 0;
            complete &= sums[row] >= 1 - SUM_TOLERANCE;
        }
        if (complete)
            return is_taken(evaluation->config, table, column, false) ? 0 : column + 1 - first;
    }
    return 0;
}

/* The first of a row of probabilities is seldom that of the positive class, but it may be if it has
 * a name. */
static void check_first_probability(const struct evaluation *evaluation, size_t first)
{
    size_t count = count_probabilities(evaluation, first);
    if (count)
        (table_name(&evaluation->table, first) ? warning : die)(
            "%s: columns %zu to %zu look like the probabilities of %zu classes; give --score "
            "%zu-%zu to use them all, or --score %zu to use only the first",
            table_file_name(&evaluation->table), first + 1, first + count, count, first + 1,
            first + count, first + 1);
}

size_t roles_score(const struct evaluation *evaluation)
{
    size_t second = second_place(evaluation), score = find_beside_truth(evaluation, score_names);
    bool second_is_other = second == find_beside_truth(evaluation, prediction_names) ||
                           second == find_beside_truth(evaluation, truth_names);
    if (score == NOT_FOUND) {
        score = positive_column(evaluation, second);
    } else if (score > 0 && !second_is_other) {
        if (score != second)
            warning("%s: the scores are taken from column %zu, not from the column \"%s\"; "
                    "--score chooses another",
                    table_file_name(&evaluation->table), second + 1,
                    table_name(&evaluation->table, score));
        score = NOT_FOUND;
    }
    if (score != NOT_FOUND)
        return adopt(evaluation, "score", score, false);
    if (adopt_second(evaluation, "score") == columns_named(&evaluation->table, "prediction"))
        table_die(&evaluation->table, NOT_FOUND,
                  "there are predictions, but no p: or score: columns; name the scores with "
                  "--score, or evaluate labels with nn-prf");
    check_first_probability(evaluation, second);
    return second;
}
