#include "data/kept.h"

#include "table/columns.h"

#include <stdlib.h>

void kept_find(struct kept *kept, const struct table *table, const char *specs)
{
    free(kept->columns);
    kept->columns = columns_many(table, "--keep", specs, &kept->count);
    if (kept->text.rows)
        return;
    for (size_t i = 0; i < kept->count; i++)
        writer_column_name(&kept->text.all, table_name(table, kept->columns[i]), kept->columns[i]);
    row_text_end(&kept->text);
}

void kept_add(struct kept *kept, struct table *table)
{
    for (size_t i = 0; i < kept->count; i++)
        table_copy_field(table, kept->columns[i], &kept->text.all);
    row_text_end(&kept->text);
}
