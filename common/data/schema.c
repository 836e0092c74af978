#include "data/schema.h"

#include "base/memory.h"

#include <stdio.h>

void schema_add_target(struct schema *schema, size_t index)
{
    schema->columns[index].role = ROLE_TARGET;
    schema->columns[index].slot = schema->target_count;
    schema->targets = grow(schema->targets, schema->target_count, sizeof index);
    schema->targets[schema->target_count++] = index;
}

const char *column_title(const struct column *column)
{
    static _Thread_local char text[128];
    snprintf(text, sizeof text, column->name ? "column %zu \"%.80s\"" : "column %zu",
             column->position + 1, column->name);
    return text;
}

void column_add_date_format(struct column *column, const char *pattern)
{
    struct list *formats = &column->spelling.date_formats;
    for (size_t i = 0; i < formats->count; i++)
        if (!strcmp(formats->at[i], pattern))
            return;
    options_add_to_list(formats, duplicate_text(pattern, strlen(pattern)));
}

const char *column_type_name(enum column_type type)
{
    static const char *const names[TYPE_COUNT] = {
        [TYPE_NUMBER] = "number", [TYPE_CATEGORY] = "category", [TYPE_DATE] = "date",
        [TYPE_TEXT] = "text",     [TYPE_PAIRS] = "number",      [TYPE_TAGS] = "tags"};
    return names[type];
}
