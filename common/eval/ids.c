#include "eval/ids.h"

#include "base/memory.h"
#include "eval/roles.h"
#include "table/columns.h"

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

/* The columns that may be parts of an id. They hold neither the truth nor the prediction, and no
 * fractions, whose spelling would often differ. */
static void list_keys(struct source *source)
{
    const struct table *table = source->table;
    for (size_t column = 0; column < table_layout(table)->names.count; column++)
        if (!is_used(table, column, source->answers) && !roles_span(table, column).fractions)
            names_add(&source->keys, table_name(table, column));
}

static void find_named_parts(struct source *source)
{
    const struct names *names = &source->inputs->id_names;
    for (size_t part = 0; part < names->count; part++) {
        size_t column = names_find(&table_layout(source->table)->names, names->at[part]);
        source->id[part] = column < AMBIGUOUS ? column : NOT_FOUND;
        source->id_by_place = true;
    }
}

void ids_bind(struct source *source)
{
    struct inputs *inputs = source->inputs;
    if (inputs->config->id) {
        inputs->id_parts = roles_given_id(inputs->config, source->table, source->id);
        return;
    }
    guess_id(source);
    if (inputs->config->truth_file && table_layout_number(source->table) == 1)
        list_keys(source);
    find_named_parts(source);
}

static bool all_have_key(const struct inputs *inputs, const char *name)
{
    for (size_t i = 0; i < SOURCES; i++)
        if (inputs->sources[i].table && names_find(&inputs->sources[i].keys, name) >= AMBIGUOUS)
            return false;
    return true;
}

/* If the prediction has the name of the truth, other shared columns may be predictions too. */
static bool predictions_look_like_truth(const struct inputs *inputs)
{
    const char *truth = table_name(&inputs->truth_file, table_column_at(&inputs->truth_file, 0));
    return truth && inputs->evaluation->name && !strcasecmp(truth, inputs->evaluation->name);
}

/* Row names, and a column that is simply named "id", need no further parts. */
void ids_widen(struct inputs *inputs)
{
    struct source *sources = inputs->sources, *own = &sources[SOURCE_MAIN];
    const char *first = NULL;
    if (!inputs->config->truth_file)
        return;
    if (ids_are_shared(own, &sources[SOURCE_TRUTH])) {
        first = *own->id == ID_ROW_NAME ? NULL : table_name(own->table, *own->id);
        if (!first || id_name_is_bare(first) || !all_have_key(inputs, first))
            return;
        names_add(&inputs->id_names, first);
    } else if (predictions_look_like_truth(inputs)) {
        return;
    }
    for (size_t i = 0; i < own->keys.count && inputs->id_names.count < MAX_ID_PARTS; i++)
        if (all_have_key(inputs, own->keys.at[i]) && !(first && !strcmp(first, own->keys.at[i])))
            names_add(&inputs->id_names, own->keys.at[i]);
    inputs->id_parts = MAX(inputs->id_names.count, 1);
    for (size_t i = 0; i < SOURCES; i++)
        if (sources[i].table)
            find_named_parts(&sources[i]);
}

/* They are if both files have them in columns of one name, or as their row names. Columns that are
 * named as ids need only have one number. */
bool ids_are_shared(const struct source *a, const struct source *b)
{
    if (*a->id >= ID_ROW_NAME || *b->id >= ID_ROW_NAME)
        return *a->id == ID_ROW_NAME && *b->id == ID_ROW_NAME;
    return (*a->id == *b->id && !a->id_by_place && !b->id_by_place) ||
           !strcasecmp(table_name(a->table, *a->id), table_name(b->table, *b->id));
}

/* In an id of several parts, a missing value is empty, however it is spelled. */
static struct field part_of(const struct source *source, size_t part)
{
    struct table *table = source->table;
    size_t column = source->id[part];
    if (column == NOT_FOUND)
        return field_of("");
    if (column == ID_ROW_NAME)
        return table_fields(table)[-1];
    if (source->inputs->id_parts == 1)
        return table_field_or_none(table, column);
    struct field field = table_fields(table)[column];
    return missing_matches(table_rules(table)->missing, field, false) ? field_of("") : field;
}

/* The number that a part spells, if a double can tell it from its neighbours. */
static bool number_of(struct field part, double *value)
{
    return field_number(part, false, value) && fabs(*value) < 0x1p53;
}

size_t ids_compare(const struct source *a, const struct source *b, size_t part)
{
    for (; part < a->inputs->id_parts; part++) {
        struct field ours = field_inside(part_of(a, part)), theirs = field_inside(part_of(b, part));
        double x, y;
        if (!field_same(ours, theirs) && !(number_of(ours, &x) && number_of(theirs, &y) && x == y))
            return part;
    }
    return NOT_FOUND;
}

/* The text of a field has no tabs, so they can stand for the commas within a part. */
static void add_part(const struct source *source, size_t part, struct buffer *out)
{
    char *text = field_text(part_of(source, part), &source->inputs->id_part);
    for (char *comma = text; (comma = strchr(comma, ','));)
        *comma = '\t';
    buffer_add_text(out, part ? "," : "");
    buffer_add_text(out, text);
}

struct field ids_text(const struct source *source, struct buffer *room)
{
    if (source->inputs->id_parts == 1) {
        struct field id = part_of(source, 0);
        return id.quoted ? field_of(field_text(id, room)) : id;
    }
    room->length = 0;
    for (size_t part = 0; part < source->inputs->id_parts; part++)
        add_part(source, part, room);
    return field_of(buffer_text(room));
}

size_t ids_prefix(const char *id, size_t parts)
{
    size_t length = 0;
    while (id[length] && (id[length] != ',' || --parts))
        length++;
    return length;
}

void ids_respell(const char *id, size_t parts, struct buffer *out)
{
    for (;; id++) {
        struct field part = {id, (uint32_t)(parts > 1 ? ids_prefix(id, 1) : strlen(id))};
        double value;
        if (number_of(part, &value))
            format_exact(out, value + 0.0);
        else
            buffer_add(out, id, part.length);
        id += part.length;
        if (!*id)
            return;
        buffer_add_byte(out, ',');
    }
}
