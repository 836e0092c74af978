/* nn-train's options for the network and its training. */
#ifndef TRAIN_SETTINGS_H
#define TRAIN_SETTINGS_H

#include "cli/options.h"
#include "train/recipe.h"

extern const struct option train_network_options[], train_fit_options[];

/* What the options ask for. Bad usage if they make no sense together. With `from_model`, the
 * network is one that exists. */
struct recipe train_asked_recipe(bool validated, bool from_model);

#endif
