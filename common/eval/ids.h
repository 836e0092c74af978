/* Knows a column of ids by its name, so that it is never taken for the truth or the prediction. */
#ifndef EVAL_IDS_H
#define EVAL_IDS_H

#include "eval/config.h"

/* As in id, index, row_id and PassengerId; but a class_id is a label. */
bool ids_is_name(const char *name);

/* Whether the name leaves room for doubt, and the first rows repeat a value. For a table's `bind`.
 */
bool ids_may_be_labels(const struct table *table, size_t column);

/* The column of --id, else the first that is named as an id, else NOT_FOUND. */
size_t ids_column(const struct eval_config *config, const struct table *table);

/* The number that an id spells, if a double tells it from its neighbours. */
bool ids_number(struct field id, double *value);

#endif
