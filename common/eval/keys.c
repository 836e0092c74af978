#include "eval/keys.h"

#include "base/memory.h"
#include "eval/ids.h"

#include <strings.h>

/* Whether the row names only count the rows, from 0 or from 1. */
static bool names_count_rows(const struct table *table)
{
    struct field name;
    double first = 0, value;
    for (size_t row = 0; table_sample_field(table, row, NOT_FOUND, &name); row++) {
        if (!field_number(name, false, &value))
            return false;
        first = row ? first : value == 1;
        if (value != first + (double)row)
            return false;
    }
    return true;
}

/* Whether the column gives one of a row's first so many values. */
static bool is_used(const struct table *table, size_t column, size_t places)
{
    for (size_t place = 0; place < places; place++)
        if (table_column_at(table, place) == column)
            return true;
    return false;
}

/* Where no name says so, the ids may be the row names, or else a first column that has no other
 * use. Predictions that were numbered anew have no ids. */
static void guess_id(struct source *source)
{
    const struct table *table = source->table;
    source->id_by_place =
        *source->id == NOT_FOUND && source->inputs->config->truth_file && table_name(table, 0);
    if (!source->id_by_place)
        return;
    if (table_layout(table)->row_names &&
        (table == &source->inputs->truth_file || !names_count_rows(table)))
        *source->id = ID_ROW_NAME;
    else if (!is_used(table, 0, table_places(table)))
        *source->id = 0;
}

static bool is_time(const struct table *table, size_t column)
{
    static const char words[][8] = {"date", "hour", "day", "week", "month", "year", "period"};
    struct field field;
    for (size_t i = 0; i < COUNT(words); i++)
        if (!strcasecmp(table_name(table, column), words[i]))
            return true;
    return table_sample_field(table, 0, column, &field) &&
           !isnan(ids_instant(field_inside(field), DATE_ORDER_UNKNOWN));
}

static const char *truth_name(const struct inputs *inputs)
{
    return table_name(&inputs->truth_file, table_column_at(&inputs->truth_file, 0));
}

/* If the prediction has the name of the truth, other shared columns may be predictions too. */
static bool predictions_look_like_truth(const struct inputs *inputs)
{
    const char *truth = truth_name(inputs);
    return truth && inputs->evaluation->name && !strcasecmp(truth, inputs->evaluation->name);
}

/* The column after which numbers are more likely further results than parts of an id; or NOT_FOUND.
 * In a forecast that has a name of its own, shared columns are copies wherever they stand. */
static size_t last_numeric_key(const struct source *source)
{
    const struct table *table = source->table;
    if (table != &source->inputs->truth_file || table_column_at(table, 0) == 0)
        return NOT_FOUND;
    for (size_t column = 0; column < table_layout(table)->names.count; column++)
        if (is_time(table, column) && !predictions_look_like_truth(source->inputs))
            return NOT_FOUND;
    return table_column_at(table, 0);
}

static bool may_be_key(const struct source *source, size_t column, bool numbers)
{
    const struct table *table = source->table;
    const struct names *names = &table_layout(table)->names;
    struct span span = roles_span(table, column);
    if (!numbers && span.low <= span.high && !is_time(table, column))
        return false;
    return !is_used(table, column, source->answers) && !span.fractions &&
           words_fit(names, column, ROLE_TRUTH, "") >= FIT_WEAK &&
           words_fit(names, column, ROLE_PREDICTION, "") >= FIT_WEAK;
}

static void list_keys(struct source *source)
{
    const struct table *table = source->table;
    size_t last = last_numeric_key(source);
    for (size_t column = 0; column < table_layout(table)->names.count; column++) {
        if (!may_be_key(source, column, column <= last))
            continue;
        names_add(&source->keys.all, table_name(table, column));
        if (is_time(table, column))
            names_add(&source->keys.times, table_name(table, column));
        if ((column == 0 || column == *source->id) && roles_repeats(table, column))
            names_add(&source->keys.repeating, table_name(table, column));
    }
}

static void find_named_parts(struct source *source)
{
    const struct names *names = &source->inputs->id_names;
    for (size_t part = 0; part < names->count; part++) {
        size_t column = names_find(&table_layout(source->table)->names, names->at[part]);
        if (column < AMBIGUOUS || part > 0) /* the first may have another name */
            source->id[part] = column < AMBIGUOUS ? column : NOT_FOUND;
    }
}

static bool has(const struct names *names, const char *name)
{
    return name && names_find(names, name) < AMBIGUOUS;
}

/* In two files with the columns shop, day and sold, the first one is not the prediction of sold. */
static void check_prediction(const struct inputs *inputs)
{
    const struct source *own = &inputs->sources[SOURCE_MAIN];
    const char *truth = truth_name(inputs), *prediction = inputs->evaluation->name;
    if (own->may_be_truth && has(table_first_names(own->table), truth) &&
        has(table_first_names(&inputs->truth_file), prediction) &&
        !predictions_look_like_truth(inputs))
        die_usage("no column is named as a prediction, and the truth file has \"%.80s\" too; "
                  "--prediction chooses the column",
                  prediction);
}

void keys_bind(struct source *source)
{
    struct inputs *inputs = source->inputs;
    if (source->table == &inputs->truth_file && table_layout_number(source->table) == 1)
        check_prediction(inputs);
    if (inputs->config->id) {
        inputs->id_parts = roles_given_id(inputs->config, source->table, source->id);
        return;
    }
    guess_id(source);
    if (inputs->config->truth_file && table_layout_number(source->table) == 1)
        list_keys(source);
    find_named_parts(source);
}

static bool is_shared(const struct inputs *inputs, const char *name)
{
    return has(&inputs->sources[SOURCE_MAIN].keys.all, name) &&
           has(&inputs->sources[SOURCE_TRUTH].keys.all, name);
}

static const char *shared_time(const struct inputs *inputs)
{
    const struct names *times = &inputs->sources[SOURCE_TRUTH].keys.times;
    for (size_t i = 0; i < times->count; i++)
        if (is_shared(inputs, times->at[i]))
            return times->at[i];
    return NULL;
}

/* The name of the first part, if that may not be enough to name a row; else NULL. In a table of
 * several series, the first rows need not show that the times repeat. */
static const char *weak_first_part(const struct inputs *inputs)
{
    const struct source *own = &inputs->sources[SOURCE_MAIN],
                        *truth = &inputs->sources[SOURCE_TRUTH];
    const char *time = shared_time(inputs), *first = time ? time : table_name(truth->table, 0);
    bool is_id = keys_are_shared(own, truth);
    if (is_id)
        first = *own->id == ID_ROW_NAME ? NULL : table_name(own->table, *own->id);
    if (!is_shared(inputs, first))
        return NULL;
    bool repeats = has(&own->keys.repeating, first) || has(&truth->keys.repeating, first);
    if (time)
        return repeats || !is_id || own->id_by_place ? first : NULL;
    return repeats && !predictions_look_like_truth(inputs) ? first : NULL;
}

static void add_part(struct inputs *inputs, const char *name)
{
    struct names *parts = &inputs->id_names;
    if (is_shared(inputs, name) && !has(parts, name) && parts->count < MAX_ID_PARTS)
        names_add(parts, name);
}

void keys_widen(struct inputs *inputs)
{
    const struct names *names = &inputs->sources[SOURCE_TRUTH].keys.all;
    const char *first = weak_first_part(inputs);
    if (!first)
        return;
    add_part(inputs, first);
    add_part(inputs, shared_time(inputs));
    for (size_t i = 0; i < names->count; i++)
        add_part(inputs, names->at[i]);
    inputs->id_parts = inputs->id_names.count;
    for (size_t i = 0; i < SOURCES; i++)
        if (inputs->sources[i].table)
            find_named_parts(&inputs->sources[i]);
}

/* Ids are shared if both files have them in columns of one name, or as their row names. Columns
 * that are named as ids may instead stand in the same position. */
bool keys_are_shared(const struct source *a, const struct source *b)
{
    if (*a->id >= ID_ROW_NAME || *b->id >= ID_ROW_NAME)
        return *a->id == ID_ROW_NAME && *b->id == ID_ROW_NAME;
    return (*a->id == *b->id && !a->id_by_place && !b->id_by_place) ||
           !strcasecmp(table_name(a->table, *a->id), table_name(b->table, *b->id));
}

void keys_free(struct keys *keys)
{
    names_free(&keys->all);
    names_free(&keys->times);
    names_free(&keys->repeating);
}
