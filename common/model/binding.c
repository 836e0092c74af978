#include "model/binding.h"

#include "base/memory.h"
#include "table/columns.h"

#include <inttypes.h>
#include <stdlib.h>

struct binding binding_new(const struct model *model, struct table *table)
{
    const struct schema *schema = &model->schema;
    const struct encoder *encoder = model->member.encoder;
    struct binding binding = {.model = model,
                              .slots = allocate(schema->slots, sizeof *binding.slots),
                              .watched = allocate(encoder->count, sizeof *binding.watched)};
    for (size_t i = 0; i < schema->width; i++)
        if (schema->columns[i].name)
            names_add(&table->hints.asked, schema->columns[i].name);
    for (; binding.inputs < encoder->count; binding.inputs++) {
        const struct feature *feature = &encoder->features[binding.inputs];
        binding.slots[binding.inputs] = feature->slot;
        binding.watched[binding.inputs] = feature->vocabulary.labels;
    }
    table->hints.missing =
        missing_from(table->config.missing ? table->config.missing : schema->missing);
    table->hints.least_width = schema->width - (schema->target + 1 < schema->width);
    return binding;
}

void binding_free(struct binding *binding)
{
    free(binding->slots);
    free(binding->watched);
}

/* Such a table goes by position, which is also right where names are not unique. */
static bool has_same_names(const struct schema *schema, const struct table *table)
{
    size_t absent = schema->width - table_width(table);
    for (size_t i = 0; i < table_width(table) && absent <= 1; i++) {
        const char *name = schema->columns[i + (i >= schema->target) * absent].name;
        if (strcmp(table_name(table, i), name) != 0)
            return false;
    }
    return absent <= 1;
}

static size_t find_named(const struct table *table, const struct column *column)
{
    size_t found = columns_named(table, column->name);
    if (found == NOT_FOUND && column->role == ROLE_INPUT)
        table_die(table, NOT_FOUND,
                  "the header lacks the model's column \"%.80s\"; to go by position, remove the "
                  "header",
                  column->name);
    return found;
}

static void use(struct table *table, size_t at, const struct column *column)
{
    table_use(table, at, feature_kinds[column->type]->reads, column->labels);
}

/* Names that differ only in letter case can lead to one column. */
static void check_distinct(const struct table *table)
{
    bool *used = allocate(table_width(table), sizeof *used);
    for (size_t i = 0; i < table->plan.count; i++) {
        size_t column = table_column_at(table, i);
        if (used[column])
            table_die(table, column, "two of the model's columns match this name");
        used[column] = true;
    }
    free(used);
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
    if (!headed && absent && table->plan.layout.spare && schema->target + 1 < schema->width)
        table_die(table, NOT_FOUND,
                  "the lines end in a separator, so either the last input or the target is "
                  "missing; write NA for the input, or remove the separator");
    if (schema->columns[0].name && !headed && !binding->noted) {
        note("%s has no header, so its columns are matched by position", table->input.name);
        binding->noted = true;
    }
    return true;
}

bool binding_bind(struct binding *binding, struct table *table)
{
    const struct schema *schema = &binding->model->schema;
    bool by_name =
        schema->columns[0].name && table_name(table, 0) && !has_same_names(schema, table);
    size_t absent = schema->width - table_width(table);
    binding->target = NOT_FOUND;
    if (!by_name && !fits_by_position(binding, table))
        return false;
    for (size_t i = 0; i < schema->width; i++) {
        const struct column *column = &schema->columns[i];
        if (column->role == ROLE_INPUT)
            use(table, by_name ? find_named(table, column) : i - (i > schema->target) * absent,
                column);
    }
    if (by_name || !absent)
        binding->target = by_name ? find_named(table, schema_target(schema)) : schema->target;
    if (binding->target != NOT_FOUND)
        use(table, binding->target, schema_target(schema));
    check_distinct(table);
    return true;
}

static void watch(struct binding *binding, struct table *table, size_t input, double id)
{
    const struct vocabulary *known = &binding->model->member.encoder->features[input].vocabulary;
    if (isnan(id) || vocabulary_place(known, id) != NOT_FOUND)
        return;
    size_t column = table_column_at(table, input);
    struct field field = field_inside(table_fields(table)[column]);
    warning("%s:%" PRIu64
            ": column %zu: the category \"%.*s\" was not seen in training; it and any "
            "others like it count as %s",
            table->input.name, table_line(table), column + 1, clipped(field.length), field.text,
            known->rare ? "rare" : "none of the known ones");
    binding->watched[input] = false;
}

void binding_inputs(struct binding *binding, struct table *table, const double *row, double *values)
{
    const bool *watched = binding->watched, *end = watched + binding->inputs;
    for (; (watched = memchr(watched, true, (size_t)(end - watched))); watched++)
        watch(binding, table, (size_t)(watched - binding->watched),
              row[watched - binding->watched]);
    if (binding->inputs == binding->model->schema.slots) {
        memcpy(values, row, binding->inputs * sizeof *row);
        return;
    }
    for (size_t i = 0; i < binding->inputs; i++)
        values[binding->slots[i]] = row[i];
}
