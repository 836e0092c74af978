/* Finds the class of each series of scores, once the classes of the truth are known. */
#ifndef EVAL_SCORE_CLASSES_H
#define EVAL_SCORE_CLASSES_H

#include "eval/scores.h"

/* Gives several columns without a prefix their classes: by their names, else by --labels, else in
 * label order. */
void score_classes_assign(struct evaluation *evaluation);

/* Marks each series' label as predicted. */
void score_classes_mark(struct evaluation *evaluation);

/* For one column: the class that it is named for is positive, unless --positive names another. Dies
 * if there is no positive class, which `what` needs. */
void score_classes_check_single(struct evaluation *evaluation, const char *what);

#endif
