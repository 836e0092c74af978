/* Plans the default model: which kinds of network a table gets, and on how many folds. */
#ifndef TRAIN_PLAN_DEFAULT_H
#define TRAIN_PLAN_DEFAULT_H

#include "plan/plan.h"

extern const struct planner default_planner;

#endif
