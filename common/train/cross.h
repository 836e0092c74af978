/* Cross-validation. */
#ifndef TRAIN_CROSS_H
#define TRAIN_CROSS_H

#include "train/recipe.h"

/* Trains once for each fold of fold_settings, and writes the answers to the held-out rows. */
void cross_validate(const struct examples *examples, const struct recipe *asked);

#endif
