/* Trains a model. */
#ifndef TRAIN_FIT_H
#define TRAIN_FIT_H

#include "train/journal.h"

/* `validation` may be NULL; the recipe may then hold some of the rows out. Divergence is an error.
 */
void fit_model(struct model *model, const struct examples *examples, struct subset rows,
               const struct examples *validation, const struct recipe *recipe,
               struct journal *journal);

#endif
