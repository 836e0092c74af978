#include "net/binding.h"

#include "base/memory.h"
#include "table/columns.h"

#include <inttypes.h>
#include <stdlib.h>

struct binding binding_new(const struct model *model, struct table *table)
{
    struct binding binding = {model, .watches = allocate(model->width, sizeof *binding.watches)};
    for (const struct column *c = model->columns; c < model->columns + model->width; c++) {
        if (c->name)
            names_add(&table->hints.asked, c->name);
        if (c->role == ROLE_INPUT && c->labels)
            binding.watches[binding.watch_count++] = (struct watch){binding.inputs, c};
        binding.inputs += c->role == ROLE_INPUT;
    }
    table->hints.missing =
        missing_from(table->config.missing ? table->config.missing : model->missing);
    table->hints.least_width = model->width - (model->target + 1 < model->width);
    return binding;
}

/* Such a table goes by position, which is also right where names are not unique. */
static bool has_same_names(const struct model *model, const struct table *table)
{
    size_t absent = model->width - table_width(table);
    for (size_t i = 0; i < table_width(table) && absent <= 1; i++)
        if (strcmp(table_name(table, i), model->columns[i + (i >= model->target) * absent].name) !=
            0)
            return false;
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
    table_use(table, at, column->labels ? VALUE_KNOWN : VALUE_NUMBER, column->labels);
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

bool binding_bind(struct binding *binding, struct table *table)
{
    const struct model *model = binding->model;
    bool named = model->columns[0].name, headed = table_name(table, 0);
    bool by_name = named && headed && !has_same_names(model, table);
    size_t absent = model->width - table_width(table);
    if (!by_name && absent > 1) {
        table_reject_layout(
            table, "%zu field%s, but the model takes %zu, or %zu without the target",
            table_width(table), plural((double)table_width(table)), model->width, model->width - 1);
        binding->target = NOT_FOUND;
        return false;
    }
    if (!headed && absent && table->plan.layout.spare && model->target + 1 < model->width)
        table_die(table, NOT_FOUND,
                  "the lines end in a separator, so either the last input or the target is "
                  "missing; write NA for the input, or remove the separator");
    if (named && !headed && !binding->noted) {
        note("%s has no header, so its columns are matched by position", table->input.name);
        binding->noted = true;
    }
    for (size_t i = 0; i < model->width; i++)
        if (model->columns[i].role == ROLE_INPUT)
            use(table,
                by_name ? find_named(table, &model->columns[i]) : i - (i > model->target) * absent,
                &model->columns[i]);
    binding->target = absent ? NOT_FOUND : model->target;
    if (by_name)
        binding->target = find_named(table, model_target(model));
    if (binding->target != NOT_FOUND)
        use(table, binding->target, model_target(model));
    check_distinct(table);
    return true;
}

void binding_watch(struct binding *binding, struct table *table, const double *row)
{
    for (size_t i = binding->watch_count; i-- > 0;) {
        struct watch watch = binding->watches[i];
        if (isnan(row[watch.input]) || column_place(watch.column, row[watch.input]) != NOT_FOUND)
            continue;
        size_t column = table_column_at(table, watch.input);
        struct field field = field_inside(table_fields(table)[column]);
        warning("%s:%" PRIu64 ": column %zu: the category \"%.*s\" was not seen in training; it "
                "and any others like it count as %s",
                table->input.name, table_line(table), column + 1, clipped(field.length), field.text,
                watch.column->rare ? "rare" : "none of the known ones");
        binding->watches[i] = binding->watches[--binding->watch_count];
    }
}
