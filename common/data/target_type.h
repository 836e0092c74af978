/* Decides whether the targets of a training table are classes or numbers. */
#ifndef DATA_TARGET_TYPE_H
#define DATA_TARGET_TYPE_H

#include "data/dataset.h"

/* `task` is the user's, or UNSET. With `says_task`, a note tells of a choice that may surprise. */
void target_type_infer(struct dataset *dataset, int task, bool says_task);

#endif
