/* A choice of a column has three outcomes. A plain choice is made in silence. A doubtful one gets a
 * message that names the option which decides. An impossible one is an error. */
#include "eval/roles.h"

#include "base/memory.h"
#include "table/columns.h"

#include <stdlib.h>
#include <strings.h>

enum { MAX_CANDIDATES = 3 };

/* The first columns that are not ids, numbered as under the table's first header. */
struct candidates {
    size_t at[MAX_CANDIDATES], count;
};

/* As in id, index, row_id and PassengerId. But a class_id is a label. Beside a file of truth, the
 * name of a picture or the like is an id too. */
static bool is_id_name(const struct eval_config *config, const char *name)
{
    static const char *const words[] = {"label", "class", "cluster", "category", "target",
                                        "true",  "truth", "actual",  "gold",     "pred"};
    static const char *const things[] = {"file", "filename", "image", "path", "url", "key", "uid"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (!strncasecmp(name, words[i], strlen(words[i])))
            return false;
    for (size_t i = 0; i < COUNT(things) && config->truth_file; i++)
        if (!strcasecmp(name, things[i]))
            return true;
    return id_name_matches(name);
}

size_t roles_given_id(const struct eval_config *config, const struct table *table,
                      size_t columns[MAX_ID_PARTS])
{
    size_t count, *given = columns_many(table, "--id", config->id, &count);
    if (count < 1 || count > MAX_ID_PARTS)
        die_usage("--id takes from 1 to %d columns", MAX_ID_PARTS);
    memcpy(columns, given, count * sizeof *given);
    free(given);
    return count;
}

size_t roles_id(const struct eval_config *config, const struct table *table, const char *shared)
{
    size_t given[MAX_ID_PARTS];
    if (config->id && roles_given_id(config, table, given))
        return *given;
    if (shared && names_find(&table_layout(table)->names, shared) < AMBIGUOUS)
        return columns_named(table, shared);
    for (size_t i = 0; i < table_width(table) && table_name(table, i); i++)
        if (is_id_name(config, table_name(table, i)))
            return i;
    return NOT_FOUND;
}

const char *roles_weight(const struct eval_config *config, const struct table *table)
{
    const char *found = config->weight;
    size_t width = table_layout(table)->names.count;
    for (size_t i = 0; i < width && !config->weight; i++) {
        if (strncmp(table_name(table, i), "w:", 2) != 0)
            continue;
        if (found)
            table_die(table, i, "a second column of weights; --weight chooses one");
        found = table_name(table, i);
    }
    return found;
}

struct span roles_span(const struct table *table, size_t column)
{
    struct span span = {.low = INFINITY, .high = -INFINITY};
    struct field field, first = {0};
    double value;
    for (size_t row = 0; table_sample_field(table, row, column, &field); row++) {
        first = row ? first : field;
        span.varies |= !field_same(first, field);
        if (!field_number(field, table_rules(table)->comma, &value))
            continue;
        span.low = fmin(span.low, value);
        span.high = fmax(span.high, value);
        span.fractions |= value > floor(value);
    }
    return span;
}

bool roles_repeats(const struct table *table, size_t column)
{
    struct field fields[SAMPLE_LINES];
    for (size_t row = 0; row < SAMPLE_LINES && table_sample_field(table, row, column, &fields[row]);
         row++)
        for (size_t earlier = 0; earlier < row; earlier++)
            if (field_same(fields[earlier], fields[row]))
                return true;
    return false;
}

/* As a column such as topic_id may. */
static bool may_be_labels(const struct table *table, size_t column)
{
    return table_layout_number(table) > 1 ||
           (roles_repeats(table, column) && !id_name_is_bare(table_name(table, column)));
}

static bool is_given_as(const struct names *names, size_t column, const char *spec)
{
    char *end;
    return spec &&
           (names_find(names, spec) == column || (strtoull(spec, &end, 10) == column + 1 && !*end));
}

/* A new array of a flag for each column: whether an option has another use for it. */
static bool *find_taken(const struct eval_config *config, const struct table *table,
                        bool is_truth_file)
{
    const char *specs[] = {config->weight, config->unit,
                           is_truth_file || !config->truth_file ? config->truth : NULL,
                           is_truth_file ? NULL : config->prediction};
    bool *taken = columns_flags(table, "--score", is_truth_file ? NULL : config->score);
    struct list by = config->by ? options_list(config->by) : (struct list){0};
    size_t ids[MAX_ID_PARTS];
    for (size_t i = config->id ? roles_given_id(config, table, ids) : 0; i-- > 0;)
        taken[ids[i]] = true;
    for (size_t column = 0; column < table_width(table); column++)
        for (size_t i = 0; i < COUNT(specs) + by.count; i++)
            taken[column] |= is_given_as(&table_layout(table)->names, column,
                                         i < by.count ? by.at[i] : specs[i - by.count]);
    options_free_list(&by);
    return taken;
}

struct choice {
    size_t column; /* or NOT_FOUND */
    enum fit fit;
};

/* Where labels are predicted, a column of fractions is the last choice. */
static struct choice choose(const struct evaluation *evaluation, const struct table *table,
                            const struct names *names, enum eval_role role, const char *twin)
{
    struct choice best = {NOT_FOUND, FIT_NONE};
    bool *taken = find_taken(evaluation->config, table, table != &evaluation->table);
    bool labels = role == ROLE_PREDICTION && evaluation->evaluator->truth != TRUTH_NUMBER;
    for (size_t i = 0; i < names->count; i++) {
        enum fit fit = words_fit(names, i, role, twin);
        bool present = names->count == table_width(table);
        if (fit >= best.fit || (fit > 0 && present && taken[i]))
            continue;
        if (labels && present && roles_span(table, i).fractions)
            fit = FIT_LAST;
        best = fit < best.fit ? (struct choice){i, fit} : best;
    }
    free(taken);
    return best;
}

/* A later file with no header has that of the first, if it is as wide. */
static struct choice find(const struct evaluation *evaluation, const struct table *table,
                          enum eval_role role, const char *twin)
{
    const struct names *first = table_first_names(table), *names = &table_layout(table)->names;
    bool inherits = !names->count && table_width(table) == table_first_width(table);
    struct choice choice = choose(evaluation, table, inherits ? first : names, role, twin);
    if (choice.column != NOT_FOUND && !inherits)
        columns_named(table, names->at[choice.column]); /* which refuses a name that two share */
    if (choice.column != NOT_FOUND || table_starts_file(table))
        return choice;
    size_t before = choose(evaluation, table, first, role, twin).column;
    if (before != NOT_FOUND && columns_named(table, first->at[before]) == NOT_FOUND)
        table_die(table, NOT_FOUND, "the header lacks the column \"%s\", which is in use",
                  first->at[before]);
    return choice;
}

size_t roles_named(const struct evaluation *evaluation, enum eval_role role)
{
    return find(evaluation, &evaluation->table, role, "").column;
}

/* The column is numbered as under the first header. */
static bool is_given_id(const struct eval_config *config, const struct table *table, size_t column)
{
    const struct names *first = table_first_names(table), *names = &table_layout(table)->names;
    size_t ids[MAX_ID_PARTS];
    if (column < first->count && names->count && names_match(names, first->at[column]) < AMBIGUOUS)
        column = names_match(names, first->at[column]);
    for (size_t i = config->id ? roles_given_id(config, table, ids) : 0; i-- > 0;)
        if (ids[i] == column)
            return true;
    return false;
}

static struct candidates list_candidates(const struct eval_config *config,
                                         const struct table *table, bool ids_may_be_labels)
{
    const struct names *names = table_first_names(table);
    struct candidates candidates = {0};
    for (size_t i = 0; i < table_first_width(table) && candidates.count < MAX_CANDIDATES; i++) {
        bool is_id = i < names->count && is_id_name(config, names->at[i]) &&
                     !(ids_may_be_labels && may_be_labels(table, i));
        bool chosen = !config->truth_file && (is_given_as(names, i, config->truth) ||
                                              is_given_as(names, i, config->prediction));
        if (chosen || (!is_id && !is_given_id(config, table, i)))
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

/* Whether a column could be the truth of these predictions: in the first rows it has one of their
 * labels, or its numbers overlap with theirs. */
static bool resembles(const struct evaluation *evaluation, size_t column, size_t prediction)
{
    const struct table *table = &evaluation->table;
    struct span ours = roles_span(table, column), theirs = roles_span(table, prediction);
    struct field a, b;
    for (size_t row = 0; table_sample_field(table, row, column, &a); row++)
        if (table_sample_field(table, row, prediction, &b) &&
            field_same(field_inside(a), field_inside(b)))
            return true;
    bool whole = evaluation->evaluator->truth == TRUTH_LABEL && !theirs.fractions;
    return ours.low <= theirs.high && theirs.low <= ours.high && !(whole && ours.fractions);
}

/* The first column that is not the prediction. But predictions are often appended to a whole table,
 * so it is the column before them if only that resembles them. */
static size_t truth_by_place(const struct evaluation *evaluation, const struct table *table,
                             size_t prediction)
{
    struct candidates candidates = find_candidates(evaluation->config, table);
    size_t first = columns_follow(table, candidates.at[0]);
    if (first == prediction && candidates.count == 2)
        return columns_follow(table, candidates.at[1]);
    if (table != &evaluation->table && candidates.count > 1)
        warning("%s has %zu columns, and the truth is taken from %s; --truth chooses another",
                table_file_name(table), table_width(table), table_column_title(table, first));
    bool appended = table == &evaluation->table && prediction != NOT_FOUND &&
                    prediction > first + 1 && !resembles(evaluation, first, prediction) &&
                    resembles(evaluation, prediction - 1, prediction);
    return appended ? prediction - 1 : first;
}

/* Whether the first two columns can be the truth and the prediction, as no name says otherwise. */
static bool starts_with_pair(const struct evaluation *evaluation, size_t prediction)
{
    if (roles_id(evaluation->config, &evaluation->table, NULL) == 0)
        return false;
    return prediction == NOT_FOUND ? roles_named(evaluation, ROLE_SCORE) == NOT_FOUND
                                   : prediction == 1 && resembles(evaluation, 0, 1);
}

size_t roles_truth(const struct evaluation *evaluation, const struct table *table)
{
    const struct eval_config *config = evaluation->config;
    if (config->truth)
        return columns_one(table, "--truth", config->truth);
    if (table_layout(table)->format == FORMAT_LIBSVM)
        return 0;
    size_t prediction = find(evaluation, table, ROLE_PREDICTION, "").column;
    const char *twin = config->prediction;
    if (table != &evaluation->table)
        twin = evaluation->name;
    else if (!twin && prediction != NOT_FOUND)
        twin = table_name(table, prediction);
    struct choice choice = find(evaluation, table, ROLE_TRUTH, words_of(twin ? twin : "").stem);
    bool weak = choice.fit >= FIT_WEAK && choice.column > 1 && table == &evaluation->table;
    if (choice.column != NOT_FOUND && !(weak && starts_with_pair(evaluation, prediction)))
        return note_choice(table, "truth", choice.column);
    size_t column = truth_by_place(evaluation, table, prediction);
    bool plain = table_width(table) <= 2 && column == 0;
    return plain ? column : note_choice(table, "truth", column);
}

size_t roles_adopt(const struct evaluation *evaluation, enum eval_role role, size_t column,
                   bool plain)
{
    const struct table *table = &evaluation->table;
    const char *name = *words_usual[role];
    if (!evaluation->config->truth_file && column == table_column_at(table, 0))
        die_usage("%s: %s would be both the truth and the %s; give --truth and --%s",
                  table_file_name(table), table_column_title(table, column), name, name);
    return plain ? column : note_choice(table, name, column);
}

size_t roles_second_place(const struct evaluation *evaluation)
{
    const struct eval_config *config = evaluation->config;
    const struct table *table = &evaluation->table;
    struct candidates candidates = find_candidates(config, table);
    size_t place = !config->truth_file && candidates.at[0] == 0;
    size_t column = columns_follow(table, candidates.at[place]);
    struct choice truth = config->truth_file ? find(evaluation, table, ROLE_TRUTH, "")
                                             : (struct choice){table_column_at(table, 0)};
    if (column != truth.column || truth.fit > FIT_LABEL || (place == 1 && config->truth))
        return column;
    if (candidates.count == 2)
        return columns_follow(table, candidates.at[!place]);
    return config->truth_file ? column : columns_follow(table, candidates.at[place + 1]);
}

size_t roles_adopt_second(const struct evaluation *evaluation, enum eval_role role)
{
    size_t column = roles_second_place(evaluation), usual = !evaluation->config->truth_file;
    return roles_adopt(evaluation, role, column,
                       column == usual && table_width(&evaluation->table) == usual + 1);
}

size_t roles_prediction(const struct evaluation *evaluation)
{
    const struct eval_config *config = evaluation->config;
    size_t column = config->prediction
                        ? columns_one(&evaluation->table, "--prediction", config->prediction)
                        : roles_named(evaluation, ROLE_PREDICTION);
    if (column == NOT_FOUND)
        return roles_adopt_second(evaluation, ROLE_PREDICTION);
    if (config->prediction && config->truth)
        return column;
    return roles_adopt(evaluation, ROLE_PREDICTION, column, config->prediction);
}
