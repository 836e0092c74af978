/* Makes a model that is ready to be trained. */
#ifndef TRAIN_BUILD_H
#define TRAIN_BUILD_H

#include "train/recipe.h"

/* Its columns are learned from these rows alone, and its weights are drawn. With `quietly`, it
 * does not warn of labels that look alike. */
struct model build_model(const struct examples *examples, struct subset rows,
                         const struct recipe *recipe, bool quietly);

#endif
