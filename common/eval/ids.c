#include "eval/ids.h"

#include "base/memory.h"
#include "table/columns.h"
#include "text/id_name.h"

#include <stdlib.h>
#include <strings.h>

enum { PEEKED_LINES = 64 }; /* fewer than the reader has looked at, so they are in memory */

static bool starts_as_label(const char *name)
{
    static const char *const words[] = {"label", "class", "cluster", "category", "target",
                                        "true",  "truth", "actual",  "gold",     "pred"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (!strncasecmp(name, words[i], strlen(words[i])))
            return true;
    return false;
}

bool ids_is_name(const char *name)
{
    return id_name_matches(name) && !starts_as_label(name);
}

bool ids_may_be_labels(const struct table *table, size_t column)
{
    const struct layout *layout = &table->plan.layout;
    const char *line = table->input.at;
    struct fields fields = {0};
    struct dict seen = {0};
    bool repeats = false;
    if (!table_name(table, column) || id_name_is_bare(table_name(table, column)))
        return false;
    for (int i = 0; i < PEEKED_LINES && line < table->input.end && !repeats; i++) {
        const char *end = line_end(line);
        if (fields_split(&fields, line, end + 1, layout->dialect) && layout_fit(layout, &fields)) {
            struct field value = fields.at[column + layout->row_names];
            repeats = dict_find(&seen, value.text, value.length) != NOT_FOUND;
            if (!repeats)
                dict_add(&seen, value.text, value.length, 0);
        }
        line = line_after(end);
    }
    free(fields.at);
    dict_free(&seen);
    return repeats;
}

size_t ids_column(const struct eval_config *config, const struct table *table)
{
    if (config->id)
        return columns_one(table, "--id", config->id);
    for (size_t i = 0; i < table->plan.layout.names.count; i++)
        if (ids_is_name(table_name(table, i)))
            return i;
    return NOT_FOUND;
}

bool ids_number(struct field id, double *value)
{
    return field_number(id, false, value) && fabs(*value) < 0x1p53;
}
