/* --multi-label. While the rows are read, each set as written counts as one label. Only the
 * distinct sets are then taken apart. */
#ifndef EVAL_LABEL_SETS_H
#define EVAL_LABEL_SETS_H

#include "eval/counts.h"

/* Takes the place of counts_finish. Each cell gets its members, and its truth equals its prediction
 * if its two sets are equal. */
void label_sets_finish(struct evaluation *evaluation);

#endif
