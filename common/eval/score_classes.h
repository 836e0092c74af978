/* Once the truth is known: which class each series of scores is for. */
#ifndef EVAL_SCORE_CLASSES_H
#define EVAL_SCORE_CLASSES_H

#include "eval/scores.h"

/* For several columns without a prefix: by their names, else by --labels or label order. `actual`
 * is a flag for each label that is in the truth. It may add labels. */
void score_classes_assign(struct predictions *predictions, const bool *actual);

/* Makes a class of each series' label. */
void score_classes_declare(struct predictions *predictions);

/* For one column: dies unless there is a positive class, and warns if the column is named for
 * another. */
void score_classes_check_single(const struct predictions *predictions, const char *what);

#endif
