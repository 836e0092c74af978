/* Weighs the committees of a model by what their held-out rows show, as far as the plan's `blend`
 * allows. */
#ifndef ASSESS_BLEND_H
#define ASSESS_BLEND_H

#include "plan/held_out.h"

/* Sets the networks' weights. */
void blend_weigh(struct plan *plan);

/* The same from these results of each committee. One that has no results gets no weight. */
void blend_weigh_by(struct plan *plan, const struct held_out *committees);

/* The same while only the networks of the trial folds are trained. */
void blend_try(struct plan *plan);

/* Makes prediction faster, and completes the model. Each committee keeps a number of networks in
 * proportion to its weight, and loses the inputs that they do not use. It then no longer has a
 * network for each fold. */
void blend_trim(struct plan *plan);

#endif
