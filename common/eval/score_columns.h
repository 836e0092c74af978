/* Finds the columns of scores, where no option gives them. */
#ifndef EVAL_SCORE_COLUMNS_H
#define EVAL_SCORE_COLUMNS_H

#include "eval/evaluator.h"

/* The class in a name such as p:CLASS or score:CLASS, else NULL. The name may be NULL. */
const char *score_columns_class(const char *name);

/* Puts the columns that hold a score for each class into `columns`, which has room for the table's
 * width. Returns how many there are. */
size_t score_columns_several(const struct evaluation *evaluation, size_t *columns);

/* The one column of scores, in a table that has none of those. */
size_t score_columns_single(const struct evaluation *evaluation);

/* Which of these names ends with the positive class; or NOT_FOUND. `named` is from --positive. */
size_t score_columns_positive(char *const *names, size_t count, const char *named);

#endif
