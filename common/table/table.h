/* The one reader of tables. It takes several files as one table, and hands out each row as the
 * values of the columns that the command uses:
 *
 *     struct table table = {.files = operands, .config = config, .bind = choose_columns};
 *     table_open(&table);
 *     for (const double *row; (row = table_next(&table));)
 *         ...
 *     table_close(&table);
 */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "table/view.h"

struct option_group table_options(struct table_config *config);

/* Whether the table is stdin alone, and that is a terminal. */
bool table_is_typed(const struct table *table);

void table_open(struct table *table);

/* Afterwards, only table_file_name and table_first_width may be asked. */
void table_close(struct table *table);

/* For two open tables whose rows go together, before either is read: where only one has a first
 * row that may or may not be a header, the other decides. */
void table_pair(struct table *a, struct table *b);

const double *table_advance(struct table *table);

/* The next row, until the next call; NULL after the last. Input with no rows is an error. */
static inline const double *table_next(struct table *table)
{
    if (table->line == table->stop)
        return table_advance(table);
    const double *row = table->ready;
    table->line++;
    table->ready += table->places;
    return row;
}

/* The rows that lie ready, one after the other, for table_next to give. Their number goes to
 * *count, and may be 0. Looking does not take them. */
static inline const double *table_ready_rows(const struct table *table, size_t *count)
{
    *count = table->stop - table->line;
    return table->ready;
}

/* Takes so many of the ready rows. The last one becomes the present row. */
static inline void table_take_rows(struct table *table, size_t count)
{
    table->line += count;
    table->ready += count * table->places;
}

/* The present file's bytes, for a caller that reads lines itself. It opens the first file. */
struct input *table_input(struct table *table);

#endif
