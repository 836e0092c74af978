/* Weighs the kinds of an ensemble by what their held-out rows show. */
#ifndef TRAIN_BLEND_H
#define TRAIN_BLEND_H

#include "train/plan.h"

/* Scales the last layers of a kind, so that its probabilities fit the rows that it held out.
 * `results` are those of all members. */
void blend_calibrate(struct plan *plan, size_t kind, const struct fit_result *results);

/* Sets the members' weights. */
void blend_weigh(struct plan *plan);

#endif
