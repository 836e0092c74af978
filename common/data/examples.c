#include "data/examples.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>

void examples_append(double **values, size_t count, double value)
{
    *values = grow(*values, count, sizeof **values);
    (*values)[count] = value;
}

struct subset examples_usable(const struct examples *examples, const struct subset *from)
{
    size_t count = from ? from->count : examples->rows;
    struct subset usable = {allocate(count, sizeof *usable.rows), 0};
    for (size_t i = 0; i < count; i++) {
        size_t row = from ? from->rows[i] : i;
        if (!isnan(examples->targets[row]) && examples_weight(examples, row) > 0)
            usable.rows[usable.count++] = row;
    }
    return usable;
}

const char *examples_describe(const struct examples *examples, size_t column)
{
    static _Thread_local char text[128];
    const char *name = examples->columns[column].name;
    snprintf(text, sizeof text, name ? "column %zu \"%.80s\"" : "column %zu", column + 1, name);
    return text;
}
