/* Makes the probabilities of a committee fit the rows that it held out. */
#ifndef ASSESS_CALIBRATE_H
#define ASSESS_CALIBRATE_H

#include "plan/plan.h"

/* A new array of the correction for each of its heads. */
struct correction *calibrate_committee(const struct plan *plan, const struct committee *committee);

/* Scales the last layers of each committee whose config asks for it. */
void calibrate_networks(struct plan *plan);

#endif
