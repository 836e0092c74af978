#include "data/schema.h"

#include <stdio.h>

const char *schema_describe(const struct schema *schema, size_t column)
{
    static _Thread_local char text[128];
    const char *name = schema->columns[column].name;
    snprintf(text, sizeof text, name ? "column %zu \"%.80s\"" : "column %zu", column + 1, name);
    return text;
}
