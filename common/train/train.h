/* Carries a plan out: fits its networks side by side, and blends them. Divergence is an error. */
#ifndef TRAIN_TRAIN_H
#define TRAIN_TRAIN_H

#include "train/plan.h"

/* The first network writes the log's tables, and all share its work. Unless `quietly`, a note
 * gives the score on held-out rows. */
void train_new(struct plan *plan, struct train_log log, bool quietly);

/* Of a model that existed. Unless the options say how to train it, it stays as it was where the
 * rows that are set aside do not show a gain. Returns whether it has changed. */
bool train_further(struct plan *plan, struct train_log log);

/* Only fits and calibrates the networks. */
void train_networks(struct plan *plan, struct train_log log);

#endif
