/* Columns of dates: which formats they have, and reading them for a model. */
#ifndef DATA_DATE_COLUMN_H
#define DATA_DATE_COLUMN_H

#include "data/labelled.h"

/* A quick look at a column of numbers: whether its first values suggest dates. */
bool date_column_is_suspected(const struct dataset *dataset, const struct column *column,
                              struct list formats);

/* Whether the labels are really dates; and turning them into their values. */
bool date_column_recognise(const struct labelled_column *labelled);
void date_column_convert(const struct labelled_column *labelled);

/* For a table's `bind`: the order of day and month that the first rows prove for a model's column,
 * which stands at `at` in the table. */
enum date_order date_column_order(const struct column *column, const struct table *table,
                                  size_t at);

/* The value of that column's text in the present row. A bad date rejects the row. An unknown
 * `order` may become known. */
double date_column_parse(const struct column *column, struct table *table, size_t at,
                         const char *text, enum date_order *order);

#endif
