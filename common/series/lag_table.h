/* Prints a table with the past values of its target, in new columns just before the target. */
#ifndef SERIES_LAG_TABLE_H
#define SERIES_LAG_TABLE_H

#include "series/past.h"

void lag_table_write_header(const struct past *past, struct writer *out);

/* One of the table's rows, with these new fields. */
void lag_table_write_row(const struct text_table *table, size_t row, const char *fields,
                         size_t length, struct writer *out);

/* All the rows, in their order. */
void lag_table_write_rows(const struct past *past, struct writer *out);

#endif
