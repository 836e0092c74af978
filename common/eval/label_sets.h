/* --multi-label. While the rows are read, each set as written is one label, and is counted as any
 * pair of labels is. Only the distinct sets are then taken apart. */
#ifndef EVAL_LABEL_SETS_H
#define EVAL_LABEL_SETS_H

#include "eval/counts.h"

/* Sets the classes, and gives each cell its members. A cell's truth and prediction are then equal
 * if its sets are. */
void label_sets_finish(struct predictions *predictions);

#endif
