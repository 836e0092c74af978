/* The ARFF reader on any bytes after a line "@relation". Every column has a name and a type. */
#include "harness.h"

#include "table/table.h"

#include <stdlib.h>

static unsigned mode;
static struct labels labels;

static void bind(struct table *table, void *context)
{
    (void)context;
    for (size_t i = 0; i < table_width(table); i++) {
        enum declared_type type = table_declaration(table, i).type;
        if (table_layout(table)->format == FORMAT_ARFF && (!type || !table_name(table, i)))
            abort();
        table_use(table, i, type == DECLARED_NUMBER ? VALUE_NUMBER : VALUE_LABEL, &labels);
    }
}

static void read_table(void)
{
    struct table table = {
        .bind = bind, .hints.other_formats = true, .tolerant = mode & 1, .line_buffered = mode & 2};
    struct buffer text = {0};
    labels = (struct labels){0};
    table_open(&table);
    while (table_next(&table))
        field_text(table_field_or_none(&table, table_width(&table) - 1), &text);
    table_close(&table);
}

/* The size picks the mode. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char text[1 << 16] = "@relation r\n";
    size_t start = strlen("@relation r\n");
    if (size > sizeof text - start)
        return 0;
    memcpy(text + start, data, size);
    mode = (unsigned)size;
    harness_run(read_table, text, start + size);
    return 0;
}
