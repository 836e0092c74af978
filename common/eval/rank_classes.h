/* Turns the labels of scored rows into classes, and gives each class its scores. */
#ifndef EVAL_RANK_CLASSES_H
#define EVAL_RANK_CLASSES_H

#include "eval/ranks.h"

/* With `every_class`, and a column for each, the positive class is not taken as given. With
 * `needs_two`, truth of one class is an error. */
void rank_classes_finish(struct predictions *predictions, bool every_class, bool needs_two);

#endif
