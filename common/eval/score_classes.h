/* Finds the class of each series of scores, once the classes of the truth are known. */
#ifndef EVAL_SCORE_CLASSES_H
#define EVAL_SCORE_CLASSES_H

#include "eval/scores.h"

/* Gives several columns without a prefix their classes: by their names, else by --labels, else in
 * label order. */
void score_classes_assign(struct evaluation *evaluation);

/* Marks each series' label as predicted. */
void score_classes_mark(struct evaluation *evaluation);

/* For one column: dies unless there is a positive class, which `what` needs. Warns if the column is
 * named for another class. */
void score_classes_check_single(const struct evaluation *evaluation, const char *what);

#endif
