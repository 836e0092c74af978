/* Finds the columns of the truth and the prediction. */
#ifndef EVAL_ROLES_H
#define EVAL_ROLES_H

#include "eval/evaluator.h"

/* The column of the truth in a table that has one. */
size_t roles_truth_column(const struct eval_config *config, const struct table *table);

/* The field that follows the truth when nothing is named: 2, or 1 with --truth-file. */
size_t roles_second_column(const struct predictions *predictions, const char *what);

size_t roles_prediction_column(const struct predictions *predictions);

#endif
