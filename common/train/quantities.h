/* Learns how a model scales, fills in and bins its quantities. */
#ifndef TRAIN_QUANTITIES_H
#define TRAIN_QUANTITIES_H

#include "train/recipe.h"

/* For every input that has no labels, and for the target if it has none. */
void quantities_learn(struct model *model, const struct examples *examples, struct subset rows,
                      const struct recipe *recipe);

#endif
