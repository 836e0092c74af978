/* Finds the columns of the truth, the prediction and the ids: by an option, else by a usual name,
 * else by their place among the columns that are not ids. All of it is for a table's `bind`. */
#ifndef EVAL_ROLES_H
#define EVAL_ROLES_H

#include "eval/evaluator.h"

/* Before reading: tells the reader which names to expect in a header. */
void roles_hint(struct table *table);

/* In the table that holds the truth, which under --truth-file is that file. */
size_t roles_truth(const struct eval_config *config, const struct table *table);

size_t roles_prediction(const struct evaluation *evaluation);

/* Whether an option or a name says which column the prediction is. */
bool roles_names_prediction(const struct evaluation *evaluation);

/* The one column of scores, where no option or prefix gives any. */
size_t roles_score(const struct evaluation *evaluation);

/* Which of these columns is named for the positive class; or NOT_FOUND. */
size_t roles_positive_among(const struct evaluation *evaluation, const size_t *columns,
                            size_t count);

/* The column of --id, else the first that is named as an id, else NOT_FOUND. */
size_t roles_id(const struct eval_config *config, const struct table *table);

/* The number that an id spells, if a double can tell it from its neighbours. */
bool roles_id_number(struct field id, double *value);

#endif
