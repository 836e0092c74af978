/* The perceptron rule, for one layer of discrete neurons. */
#ifndef TRAIN_PERCEPTRON_H
#define TRAIN_PERCEPTRON_H

#include "train/fit.h"

/* Stops after an epoch without a mistake. Failing that, it keeps the weights that got the fewest
 * rows wrong. `network` is that of the examples' member. */
struct fit_result perceptron_fit(const struct examples *examples, struct network *network,
                                 const struct train_config *config, struct train_log *log);

#endif
