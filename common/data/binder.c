#include "data/binder.h"

#include "base/memory.h"
#include "data/date_column.h"
#include "data/text_column.h"
#include "table/columns.h"
#include "table/libsvm.h"
#include "text/sets.h"

#include <stdlib.h>
#include <strings.h>

static bool is_libsvm(const struct schema *schema)
{
    return schema->columns[schema->count - 1].type == TYPE_PAIRS;
}

/* The width of a table that has all columns but the targets. */
static size_t width_without_targets(const struct schema *schema)
{
    return schema->width - schema->target_count;
}

static bool ends_with_targets(const struct schema *schema)
{
    return schema_target(schema, 0)->position == width_without_targets(schema);
}

static size_t count_bound(const struct binder *binder)
{
    return binder->input_count + binder->schema->target_count;
}

static void give_hints(const struct schema *schema, struct table *table)
{
    struct table_hints *hints = &table->hints;
    for (size_t i = 0; i < schema->count; i++) {
        const struct column *column = &schema->columns[i];
        if (column->name)
            names_add(&hints->asked, column->name);
        hints->dated_rows |=
            column->name && column->type == TYPE_DATE && !strcmp(column->name, ROW_DATES);
        bool plain = column->type == TYPE_NUMBER && !amount_unit_is_worded(column->spelling.unit);
        hints->one_phrase |= width_without_targets(schema) == 1 && column->role == ROLE_INPUT &&
                             column->spelling.format >= 3 && !plain;
    }
    hints->missing = missing_from(table->config.missing ? table->config.missing : schema->missing);
    hints->least_width = ends_with_targets(schema) ? schema->width : width_without_targets(schema);
    hints->one_column = width_without_targets(schema) == 1;
    hints->other_formats = true;
    hints->libsvm = is_libsvm(schema);
}

struct binder binder_new(const struct schema *schema, struct table *table,
                         enum date_order date_order)
{
    struct binder binder = {
        .schema = schema,
        .table = table,
        .inputs = allocate(schema->slots + schema->target_count, sizeof *binder.inputs),
        .values = allocate(schema->slots, sizeof *binder.values)};
    for (size_t i = 0; i < schema->count; i++) {
        const struct column *column = &schema->columns[i];
        struct bound_column bound = {.column = column,
                                     .date_order = date_order ? date_order : column->date_order};
        if (column->role == ROLE_INPUT ||
            (schema->open && column->labels && column->role != ROLE_TARGET))
            binder.inputs[binder.input_count++] = bound;
    }
    binder.targets = binder.inputs + binder.input_count;
    for (size_t t = 0; t < schema->target_count; t++)
        binder.targets[t].column = schema_target(schema, t);
    if (!schema->open)
        give_hints(schema, table);
    return binder;
}

void binder_free(struct binder *binder)
{
    free(binder->inputs);
    free(binder->values);
    buffer_free(&binder->text);
}

/* Where a column stands in a table of the model's width, or that less the targets; or NOT_FOUND. */
static size_t find_placed(const struct schema *schema, const struct table *table,
                          const struct column *column)
{
    size_t at = column->position;
    if (table_width(table) == schema->width)
        return at;
    for (size_t t = 0; t < schema->target_count; t++)
        at -= schema_target(schema, t)->position < column->position;
    return column->role == ROLE_TARGET ? NOT_FOUND : at;
}

/* Such a table goes by position, which is also right where names are not unique. */
static bool has_same_names(const struct schema *schema, const struct table *table)
{
    bool same =
        table_width(table) == schema->width || table_width(table) == width_without_targets(schema);
    for (size_t i = 0; i < schema->count && same; i++) {
        size_t at = find_placed(schema, table, &schema->columns[i]);
        same = at == NOT_FOUND || !strcmp(table_name(table, at), schema->columns[i].name);
    }
    return same;
}

static bool has_column(const struct schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->count; i++)
        if (schema->columns[i].name && !strcmp(schema->columns[i].name, name))
            return true;
    return false;
}

static bool shares_a_name(const struct binder *binder)
{
    for (size_t i = 0; i < table_width(binder->table); i++)
        if (table_name(binder->table, i) &&
            has_column(binder->schema, table_name(binder->table, i)))
            return true;
    return false;
}

/* A name that differs in its punctuation does not match if the model knows it as another column. */
static size_t find_named(struct binder *binder, const struct column *column)
{
    const struct table *table = binder->table;
    size_t found = columns_named(table, column->name);
    if (found != NOT_FOUND && strcasecmp(table_name(table, found), column->name) != 0) {
        if (has_column(binder->schema, table_name(table, found)))
            found = NOT_FOUND;
        else if (!binder->noted_name)
            note("%s: %s is taken as the model's \"%.80s\"", table_file_name(table),
                 table_column_title(table, found), column->name);
        binder->noted_name |= found != NOT_FOUND;
    }
    if (found == NOT_FOUND && column->role == ROLE_INPUT)
        table_die(table, NOT_FOUND, "the header lacks the model's column \"%.80s\"%s", column->name,
                  shares_a_name(binder)
                      ? ""
                      : "; to match the columns by their position, remove the header");
    return found;
}

/* Whether the table has the model's width, or that less the targets. */
static bool fits_by_position(struct binder *binder)
{
    const struct schema *schema = binder->schema;
    struct table *table = binder->table;
    size_t absent = schema->width - table_width(table);
    bool headed = table_name(table, 0);
    if (absent && absent != schema->target_count) {
        table_reject_row(table, NOT_FOUND,
                         "%zu field%s, but the model takes %zu, or %zu without the target%s",
                         table_width(table), plural((double)table_width(table)), schema->width,
                         width_without_targets(schema), plural((double)schema->target_count));
        if (headed || !table->line_buffered) /* then more than one line is wrong */
            die("%s", table_problem(table));
        return false;
    }
    if (!headed && absent && table_layout(table)->spare && !ends_with_targets(schema))
        table_die(table, NOT_FOUND,
                  "the lines end in a separator, so either the last input or the target is "
                  "missing; write NA for the input, or remove the separator");
    if (schema->columns[0].name && !headed && !binder->noted_position) {
        note("%s has no header, so its columns are matched by position", table_file_name(table));
        binder->noted_position = true;
    }
    return true;
}

/* Names that differ only in letter case can lead to one column. */
static void check_distinct(const struct binder *binder)
{
    const struct column **takers = allocate(table_width(binder->table), sizeof(struct column *));
    for (size_t i = 0; i < count_bound(binder); i++) {
        const struct bound_column *bound = &binder->inputs[i];
        if (bound->at == NOT_FOUND)
            continue;
        if (takers[bound->at] && takers[bound->at]->position != bound->column->position)
            table_die(binder->table, bound->at, "two of the model's columns match this name");
        takers[bound->at] = bound->column;
    }
    free(takers);
}

/* Sets each column's `at` for a model's schema. False if the layout was rejected. */
static bool match_model(struct binder *binder)
{
    const struct schema *schema = binder->schema;
    const struct column *target = binder->targets->column;
    struct table *table = binder->table;
    bool by_name = target->name && table_name(table, 0) && !has_same_names(schema, table);
    if (!by_name && !fits_by_position(binder))
        return false;
    for (struct bound_column *bound = binder->inputs; bound < binder->inputs + count_bound(binder);
         bound++)
        bound->at =
            by_name ? find_named(binder, bound->column) : find_placed(schema, table, bound->column);
    check_distinct(binder);
    return true;
}

/* The same for an open schema, whose columns are those of the table's first layout. */
static bool match_first_layout(struct binder *binder)
{
    const struct schema *schema = binder->schema;
    const struct table *table = binder->table;
    if (table_width(table) != schema->width && !(table_name(table, 0) && schema->columns[0].name))
        table_die(table, NOT_FOUND, "%zu fields, but the table has %zu", table_width(table),
                  schema->width);
    for (size_t i = 0; i < count_bound(binder); i++)
        binder->inputs[i].at = columns_follow(table, binder->inputs[i].column->position);
    return true;
}

static enum value_kind value_kind_of(const struct schema *schema, const struct column *column)
{
    if (!schema->open)
        return column->labels ? VALUE_KNOWN : VALUE_NUMBER;
    if (column->role == ROLE_TARGET)
        return VALUE_TARGET;
    return column->type == TYPE_NUMBER ? VALUE_MIXED : VALUE_LABEL;
}

/* Tells the table reader how the column is written, or where to put what it finds out. */
static void pass_spelling(struct binder *binder, const struct bound_column *bound)
{
    const struct column *column = bound->column;
    const struct spelling *spelling = &column->spelling;
    struct value_reader *reader = table_value_reader(binder->table, bound->place);
    reader->literal = spelling->literal && !binder->table->config.missing;
    memcpy(reader->notation.unit, spelling->unit, UNIT_SIZE);
    if (binder->schema->open) {
        reader->learned_unit = binder->schema->columns[column->position].spelling.unit;
        return;
    }
    reader->decimal_mark = column->decimal_mark;
    reader->has_decimals = column->has_decimals;
    reader->durations = spelling->durations;
    reader->factors = spelling->factors;
    reader->booleans = spelling->binary;
    reader->old_rules = spelling->format < 4;
    if (column->labels)
        column->labels->synonyms = spelling->format >= 4;
    reader->any_case = reader->notation.unit_is_fixed = spelling->format >= 3;
    reader->notation.unit_is_worded = amount_unit_is_worded(spelling->unit);
    reader->unit_warnings = &binder->warnings;
}

/* While a schema is open, dates and text are gathered as labels. */
static void use(struct binder *binder, struct bound_column *bound)
{
    const struct column *column = bound->column;
    if (bound->at == NOT_FOUND)
        return;
    if (column->type >= TYPE_DATE && (!binder->schema->open || column->bags)) {
        if (column->type == TYPE_DATE && !bound->date_order)
            bound->date_order = date_column_order(column, binder->table, bound->at);
        return;
    }
    bound->place =
        table_use(binder->table, bound->at, value_kind_of(binder->schema, column), column->labels);
    pass_spelling(binder, bound);
}

bool binder_bind(struct binder *binder)
{
    const struct schema *schema = binder->schema;
    for (size_t t = 0; t < schema->target_count; t++)
        binder->targets[t].at = binder->targets[t].place = NOT_FOUND;
    if (is_libsvm(schema) != (table_layout(binder->table)->format == FORMAT_LIBSVM))
        table_die(binder->table, NOT_FOUND, "%s",
                  schema->open ? "LIBSVM files and tables cannot be read as one"
                               : "only one of the model's training file and this one is LIBSVM");
    if (!(schema->open ? match_first_layout : match_model)(binder))
        return false;
    binder->direct = binder->input_count == schema->slots;
    for (size_t i = 0; i < binder->input_count; i++) {
        struct bound_column *bound = &binder->inputs[i];
        bound->place = NOT_FOUND;
        use(binder, bound);
        binder->direct &=
            bound->place == bound->column->slot && !bound->column->spelling.filler_count;
    }
    for (size_t t = 0; t < schema->target_count; t++)
        use(binder, &binder->targets[t]);
    return true;
}

static double parse_tags(const struct column *column, const char *text)
{
    struct list tags = sets_split(text, column->spelling.separator);
    for (size_t i = 0; i < tags.count; i++)
        bags_add(column->bags, (uint32_t)labels_add(column->labels, tags.at[i], false), 1);
    options_free_list(&tags);
    return bags_end(column->bags);
}

/* For the types that the table reader does not convert. */
static double parse_field(struct binder *binder, struct bound_column *bound)
{
    const struct column *column = bound->column;
    struct table *table = binder->table;
    if (column->type == TYPE_PAIRS)
        return libsvm_read(table, column->bags);
    const struct value_rules *rules = table_rules(table);
    struct field field = table_field_or_none(table, bound->at);
    if (field_is_empty(field)) /* no tags are the empty set */
        return column->type == TYPE_TAGS ? bags_end(column->bags) : NAN;
    if (missing_matches(rules->missing, field, rules->comma))
        return NAN;
    const char *text = field_text(field, &binder->text);
    if (column->type == TYPE_TAGS)
        return parse_tags(column, text);
    return column->type == TYPE_TEXT
               ? text_column_parse(column, text)
               : date_column_parse(column, table, bound->at, text, &bound->date_order);
}

/* Among classes, a filler is a label that the model does not know. */
static bool is_filler(struct binder *binder, const struct bound_column *bound, double value)
{
    struct table *table = binder->table;
    if (table->config.missing)
        return false;
    if (bound->column->labels)
        return field_number(table_field_or_none(table, bound->at), table_rules(table)->comma,
                            &value) &&
               column_is_filler(bound->column, value);
    return column_is_filler(bound->column, value);
}

static double read_value(struct binder *binder, struct bound_column *bound, const double *row)
{
    if (bound->place == NOT_FOUND)
        return bound->at == NOT_FOUND ? NAN : parse_field(binder, bound);
    double value = row[bound->place];
    return bound->column->spelling.filler_count && is_filler(binder, bound, value) ? NAN : value;
}

const double *binder_inputs(struct binder *binder, const double *row)
{
    if (binder->direct)
        return row;
    for (size_t i = 0; i < binder->input_count; i++)
        binder->values[binder->inputs[i].column->slot] =
            read_value(binder, &binder->inputs[i], row);
    return binder->values;
}

double binder_target(struct binder *binder, const double *row, size_t target)
{
    return read_value(binder, &binder->targets[target], row);
}

void binder_hand_over_bags(const struct binder *binder, struct column **copy)
{
    const struct schema *schema = binder->schema;
    for (size_t i = 0; i < schema->count; i++) {
        struct bags *bags = schema->columns[i].bags;
        if (!bags || schema->columns[i].role != ROLE_INPUT)
            continue;
        if (!*copy)
            *copy = duplicate(schema->columns, schema->count, sizeof **copy);
        if ((*copy)[i].bags == bags)
            (*copy)[i].bags = allocate(1, sizeof *bags);
        struct bags used = *(*copy)[i].bags;
        *(*copy)[i].bags = *bags;
        *bags = used;
        bags_clear(bags);
    }
}
