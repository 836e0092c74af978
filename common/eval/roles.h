/* Finds the columns of the truth and the prediction: by an option, else by one of their usual
 * names, else by their place among the columns that are no ids. All is for a table's `bind`, and
 * notes a choice that is not plain. */
#ifndef EVAL_ROLES_H
#define EVAL_ROLES_H

#include "eval/evaluator.h"

/* Before reading: tells the reader which names to expect in a header. */
void roles_hint(struct table *table);

/* In a table that holds the truth, which under --truth-file is that file. */
size_t roles_truth(const struct eval_config *config, const struct table *table);

size_t roles_prediction(const struct predictions *predictions);

/* Whether an option or a name says which column the prediction is. */
bool roles_names_prediction(const struct predictions *predictions);

/* The place, among several columns, of the one that is named for the positive class; else
 * NOT_FOUND. */
size_t roles_positive_among(const struct predictions *predictions, const size_t *columns,
                            size_t count);

/* The one column of scores, where no option or prefix gives any. */
size_t roles_score(const struct predictions *predictions);

#endif
