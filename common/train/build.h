/* Makes a model that is ready to be trained. */
#ifndef TRAIN_BUILD_H
#define TRAIN_BUILD_H

#include "train/config.h"

/* Its features and classes are learned from these rows alone, and its weights are drawn. With
 * `quietly`, it says nothing of the columns. */
struct model build_model(struct subset rows, const struct train_config *config, bool quietly);

#endif
