#include "data/schema.h"

#include <stdio.h>

const char *column_title(const struct column *column)
{
    static _Thread_local char text[128];
    snprintf(text, sizeof text, column->name ? "column %zu \"%.80s\"" : "column %zu",
             column->position + 1, column->name);
    return text;
}
