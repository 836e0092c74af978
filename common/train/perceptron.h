/* The perceptron rule, for one layer of discrete neurons. */
#ifndef TRAIN_PERCEPTRON_H
#define TRAIN_PERCEPTRON_H

#include "train/journal.h"

/* Stops after an epoch without a mistake. Failing that, it keeps the weights that got the fewest
 * rows wrong, and warns. `network` is that of the lesson's model. */
void perceptron_fit(const struct lesson *lesson, struct network *network,
                    const struct recipe *recipe, struct journal *journal);

#endif
