#include "predict/selection.h"

#include "base/memory.h"
#include "table/columns.h"

#include <stdlib.h>

void selection_add(struct selection *selection, struct selected selected)
{
    selection->at = grow(selection->at, selection->count, sizeof selected);
    selection->at[selection->count++] = selected;
}

void selection_add_inputs(struct selection *selection, const struct table *table,
                          const char *option, const char *specs)
{
    size_t count, *columns = columns_many(table, option, specs, &count);
    for (size_t i = 0; i < count; i++)
        selection_add(selection, (struct selected){SELECTED_INPUT, columns[i]});
    free(columns);
}

static bool find_own(const struct prediction_table *results, const char *name,
                     struct selected *found)
{
    struct buffer own = {0};
    bool is_target = results->targets > 1 && !strcmp(name, "target");
    bool same = is_target || !strcmp(name, "truth");
    *found = (struct selected){is_target ? SELECTED_TARGET : SELECTED_TRUTH};
    for (size_t i = 0; i < results->width && !same; i++) {
        same = !strcmp(name, prediction_name(results, i, &own));
        *found = (struct selected){SELECTED_RESULT, i};
    }
    buffer_free(&own);
    return same;
}

/* A name may itself hold an equals sign. */
static void add_item(struct selection *selection, const struct table *table,
                     const struct prediction_table *results, const char *item)
{
    struct selected selected;
    const char *equals = strchr(item, '=');
    if (find_own(results, item, &selected)) {
        selection_add(selection, selected);
    } else if (columns_named(table, item) != NOT_FOUND && item[strspn(item, "0123456789-")]) {
        selection_add(selection, (struct selected){SELECTED_INPUT, columns_named(table, item)});
    } else if (!equals) {
        selection_add_inputs(selection, table, "--select", item);
    } else {
        if (!find_own(results, equals + 1, &selected))
            selected =
                (struct selected){SELECTED_INPUT, columns_one(table, "--select", equals + 1)};
        selected.name = duplicate_text(item, (size_t)(equals - item));
        selection_add(selection, selected);
    }
}

void selection_add_named(struct selection *selection, const struct table *table,
                         const struct prediction_table *results, const char *specs)
{
    struct list items = options_list(specs);
    for (size_t i = 0; i < items.count; i++)
        add_item(selection, table, results, items.at[i]);
    options_free_list(&items);
}

void selection_ask(struct table *table, const struct prediction_table *results, const char *specs)
{
    struct list items = options_list(specs);
    struct selected own;
    for (size_t i = 0; i < items.count; i++) {
        const char *equals = strchr(items.at[i], '='), *name = equals ? equals + 1 : items.at[i];
        if (!find_own(results, name, &own))
            columns_ask(table, name);
    }
    options_free_list(&items);
}

void selection_write_names(const struct selection *selection, const struct table *table,
                           const struct prediction_table *results, struct writer *out)
{
    for (const struct selected *selected = selection->at;
         selected < selection->at + selection->count; selected++) {
        if (selected->name)
            writer_label(out, selected->name);
        else if (selected->source == SELECTED_TRUTH)
            writer_word(out, "truth");
        else if (selected->source == SELECTED_TARGET)
            prediction_write_target_header(results, out);
        else if (selected->source == SELECTED_RESULT)
            prediction_write_name(results, selected->column, out);
        else
            writer_column_name(out, table_name(table, selected->column), selected->column);
    }
}

void selection_free(struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++)
        free(selection->at[i].name);
    free(selection->at);
    *selection = (struct selection){0};
}
