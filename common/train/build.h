/* Makes the members of a new model. */
#ifndef TRAIN_BUILD_H
#define TRAIN_BUILD_H

#include "train/config.h"

/* One with no layers yet, whose features and classes are learned from these rows alone. With
 * `quietly`, it says nothing of the columns. */
struct member build_member(struct subset rows, const struct train_config *config, bool quietly);

/* Adds the layers, with weights drawn from the seed. */
void build_layers(struct member *member, const struct train_config *config);

#endif
