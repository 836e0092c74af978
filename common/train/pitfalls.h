/* Faults of a training table that give a good score and a useless model. */
#ifndef TRAIN_PITFALLS_H
#define TRAIN_PITFALLS_H

#include "data/dataset.h"

/* Warns of an input that is a copy of the target, and of a filler such as -9999 among the targets.
 * Unless the rows are known to be `ordered`, it notes when they follow a column of dates. */
void pitfalls_report(struct subset rows, bool ordered);

#endif
