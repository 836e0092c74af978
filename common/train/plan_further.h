/* Plans the further training of a model, which the plan must hold from its start. */
#ifndef TRAIN_PLAN_FURTHER_H
#define TRAIN_PLAN_FURTHER_H

#include "plan/plan.h"

extern const struct planner further_planner;

#endif
