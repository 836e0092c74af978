#include "model/binding.h"

#include "base/memory.h"
#include "table/columns.h"

#include <stdlib.h>

static bool is_libsvm(const struct schema *schema)
{
    return schema->columns[schema->count - 1].type == TYPE_PAIRS;
}

struct binding binding_new(const struct model *model, struct table *table,
                           enum date_order date_order)
{
    const struct schema *schema = &model->schema;
    struct binding binding = {.model = model,
                              .readers = allocate(schema->slots, sizeof *binding.readers),
                              .kernels = forward_kernels(),
                              .drift = drift_new(model)};
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        if (column->name)
            names_add(&table->hints.asked, column->name);
        if (column->role == ROLE_INPUT)
            binding.readers[binding.count++] = (struct column_reader){
                .column = column, .date_order = date_order ? date_order : column->date_order};
    }
    table->hints.missing =
        missing_from(table->config.missing ? table->config.missing : schema->missing);
    table->hints.least_width =
        schema->width - (schema_target(schema)->position + 1 < schema->width);
    table->hints.one_column = schema->width == 2;
    table->hints.other_formats = true;
    table->hints.libsvm = is_libsvm(schema);
    return binding;
}

void binding_free(struct binding *binding)
{
    for (size_t i = 0; i < binding->count; i++) {
        buffer_free(&binding->readers[i].text);
        libsvm_row_free(&binding->readers[i].pairs);
    }
    free(binding->readers);
    drift_free(&binding->drift);
}

/* Where a column stands in a table of the model's width, or that less the target; or NOT_FOUND. */
static size_t find_placed(const struct schema *schema, const struct table *table,
                          const struct column *column)
{
    size_t target = schema_target(schema)->position;
    if (table_width(table) == schema->width || column->position < target)
        return column->position;
    return column->position == target ? NOT_FOUND : column->position - 1;
}

/* Such a table goes by position, which is also right where names are not unique. */
static bool has_same_names(const struct schema *schema, const struct table *table)
{
    bool same = schema->width - table_width(table) <= 1;
    for (size_t i = 0; i < schema->count && same; i++) {
        size_t at = find_placed(schema, table, &schema->columns[i]);
        same = at == NOT_FOUND || !strcmp(table_name(table, at), schema->columns[i].name);
    }
    return same;
}

static size_t find_named(const struct table *table, const struct column *column)
{
    size_t found = columns_named(table, column->name);
    if (found == NOT_FOUND && column->role == ROLE_INPUT && !column->optional)
        table_die(table, NOT_FOUND,
                  "the header lacks the model's column \"%.80s\"; to go by position, remove the "
                  "header",
                  column->name);
    return found;
}

/* Whether the table has the model's width, or that less the target. */
static bool fits_by_position(struct binding *binding, struct table *table)
{
    const struct schema *schema = &binding->model->schema;
    size_t absent = schema->width - table_width(table);
    bool headed = table_name(table, 0);
    if (absent > 1) {
        table_reject_layout(table,
                            "%zu field%s, but the model takes %zu, or %zu without the target",
                            table_width(table), plural((double)table_width(table)), schema->width,
                            schema->width - 1);
        return false;
    }
    if (!headed && absent && table->plan.layout.spare &&
        schema_target(schema)->position + 1 < schema->width)
        table_die(table, NOT_FOUND,
                  "the lines end in a separator, so either the last input or the target is "
                  "missing; write NA for the input, or remove the separator");
    if (schema->columns[0].name && !headed && !binding->noted) {
        note("%s has no header, so its columns are matched by position", table->input.name);
        binding->noted = true;
    }
    return true;
}

/* Names that differ only in letter case can lead to one column. `positions` has, for each of the
 * table's, 1 plus the position of the model's column that took it. Returns its place in a row. */
static size_t use(struct table *table, size_t at, const struct column *column, size_t *positions)
{
    if (positions[at] && positions[at] != column->position + 1)
        table_die(table, at, "two of the model's columns match this name");
    positions[at] = column->position + 1;
    if (feature_kinds[column->type]->parse)
        return NOT_FOUND;
    size_t place =
        table_use(table, at, column->labels ? VALUE_KNOWN : VALUE_NUMBER, column->labels);
    table->plan.readers[place].decimal_mark = column->decimal_mark;
    return place;
}

static void bind_input(struct column_reader *reader, struct table *table, size_t *positions)
{
    const struct feature_kind *kind = feature_kinds[reader->column->type];
    reader->place = NOT_FOUND;
    if (reader->at == NOT_FOUND) {
        warning("%s has no column \"%.80s\", so that %s counts as missing", table->input.name,
                reader->column->name, kind->name);
        return;
    }
    reader->place = use(table, reader->at, reader->column, positions);
    if (kind->start)
        kind->start(reader, table);
}

bool binding_bind(struct binding *binding, struct table *table)
{
    const struct schema *schema = &binding->model->schema;
    const struct column *target = schema_target(schema);
    bool by_name = target->name && table_name(table, 0) && !has_same_names(schema, table),
         any = false;
    binding->target = NOT_FOUND;
    if (is_libsvm(schema) != (table->plan.layout.format == FORMAT_LIBSVM))
        table_die(table, NOT_FOUND, "only one of the model's training file and this one is LIBSVM");
    if (!by_name && !fits_by_position(binding, table))
        return false;
    size_t *positions = allocate(table_width(table), sizeof *positions);
    binding->direct = binding->count == schema->slots;
    for (struct column_reader *reader = binding->readers;
         reader < binding->readers + binding->count; reader++) {
        reader->at = by_name ? find_named(table, reader->column)
                             : find_placed(schema, table, reader->column);
        bind_input(reader, table, positions);
        binding->direct &= reader->place == reader->column->slot;
        any |= reader->at != NOT_FOUND;
    }
    if (!any)
        table_die(table, NOT_FOUND,
                  "the header has none of the model's inputs; to go by position, remove it");
    binding->target = by_name ? find_named(table, target) : find_placed(schema, table, target);
    if (binding->target != NOT_FOUND)
        binding->target_place = use(table, binding->target, target, positions);
    free(positions);
    return true;
}

/* The usual row: it is copied, and no value needs a closer look. */
static bool copy_ordinary(const struct binding *binding, const double *row, double *values)
{
    return binding->direct &&
           binding->kernels->copy_within(row, binding->drift.low, binding->drift.high,
                                         binding->count, values);
}

void binding_inputs(struct binding *binding, struct table *table, const double *row, double *values)
{
    struct drift *drift = &binding->drift;
    drift->rows++;
    if (copy_ordinary(binding, row, values))
        return;
    for (struct column_reader *reader = binding->readers;
         reader < binding->readers + binding->count; reader++) {
        size_t slot = reader->column->slot;
        if (reader->place != NOT_FOUND)
            values[slot] = row[reader->place];
        else
            values[slot] = reader->at == NOT_FOUND
                               ? NAN
                               : feature_kinds[reader->column->type]->parse(reader, table);
        if (!(values[slot] >= drift->low[slot] && values[slot] <= drift->high[slot]) &&
            reader->at != NOT_FOUND && !table->problem)
            drift_add_odd(drift, reader->column, values[slot], table, reader->at, binding->at_once);
    }
}

void binding_forget_bags(const struct binding *binding)
{
    for (size_t i = 0; i < binding->count; i++)
        if (binding->readers[i].column->bags)
            bags_clear(binding->readers[i].column->bags);
}
