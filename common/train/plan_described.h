/* Plans the networks that the options describe. The settings that they leave open follow from the
 * size of the table and of the network. */
#ifndef TRAIN_PLAN_DESCRIBED_H
#define TRAIN_PLAN_DESCRIBED_H

#include "plan/plan.h"

extern const struct planner described_planner;

/* These serve the other planners too. */

/* What --holdout and --patience ask for, or what the rows can spare. */
double described_holdout_share(const struct plan *plan);

/* Dies if those options need held-out rows, and there are none. */
void described_check_holdout(const struct plan *plan);

/* Adds the committee. If `floored`, a target that is never below 0 is not predicted below 0. */
void described_add(struct plan *plan, bool floored);

/* How to train a committee by this loss, which may be UNSET. It also tells the heads. */
struct train_config described_config(const struct plan *plan, struct committee *committee,
                                     int loss);

#endif
