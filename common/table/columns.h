/* Finds the columns that the user names. A COL is a number from 1 or a name, and COLS is a comma
 * list of those and of ranges. Here columns count from 0. */
#ifndef TABLE_COLUMNS_H
#define TABLE_COLUMNS_H

#include "table/table.h"

/* Before reading: a first row that holds a name from these COLS is the header. NULL is none. */
void columns_ask(struct table *table, const char *specs);

/* The rest is for a table's `bind`. `option` is for messages. */

/* The column of that name, whatever its case, spaces and punctuation; or NOT_FOUND. A name that two
 * columns share is an error. */
size_t columns_named(const struct table *table, const char *name);

size_t columns_one(const struct table *table, const char *option, const char *spec);

/* A new array, in the order given. NULL `specs` give none. */
size_t *columns_many(const struct table *table, const char *option, const char *specs,
                     size_t *count);

/* The same as a new array of a flag for each column. */
bool *columns_flags(const struct table *table, const char *option, const char *specs);

/* Where a column of the first layout stands now: by name if both have headers, else by position. */
size_t columns_follow(const struct table *table, size_t first_column);

#endif
