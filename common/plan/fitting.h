/* Fits a plan's networks side by side. Divergence is an error. */
#ifndef PLAN_FITTING_H
#define PLAN_FITTING_H

#include "fit/log.h"
#include "plan/plan.h"

/* Which networks: in each committee from `first_committee` on, the members `from` up to `to`. */
struct fitting {
    size_t first_committee, from, to;
};

#define FITTING_ALL ((struct fitting){0, 0, SIZE_MAX})

/* A committee without weight is passed over. The model's first network writes the log's tables, and
 * all share its work. */
void fitting_run(struct plan *plan, struct fitting which, struct train_log log);

#endif
