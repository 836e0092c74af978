/* Rows that have the same inputs, and so flatter a test that has one and trains on the other. */
#ifndef DATA_TWINS_H
#define DATA_TWINS_H

#include "data/folds.h"

/* Notes how many test rows have a twin among their training rows, if that is more than the columns'
 * values would give by chance. `folds` has the fold of every row. */
void twins_note(const struct dataset *dataset, const size_t *folds, struct fold_config config);

#endif
