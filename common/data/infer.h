/* Decides how each column of a training table is taken. The reader gave a column's values as
 * numbers and boxed labels, or as ids if its type was declared. */
#ifndef DATA_INFER_H
#define DATA_INFER_H

#include "data/dataset.h"

/* These close an open schema: the first gives an input, or a column that is only
 * described, its type, and may leave it out. The second makes it numbers or labels, or dates if
 * they are wanted, and refuses nothing else. The third decides the task, if that is UNSET. */
void infer_input(struct dataset *dataset, struct column *column, struct list date_formats);
void infer_loosely(struct dataset *dataset, struct column *column, bool dates);
void infer_targets(struct dataset *dataset, int task, bool says_task);

#endif
