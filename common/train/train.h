/* Trains a model from its first step to its last. */
#ifndef TRAIN_TRAIN_H
#define TRAIN_TRAIN_H

#include "fit/log.h"
#include "plan/plan.h"

/* What the caller wants of training, besides the model. */
struct train_caller {
    /* Called once the networks are planned, before the work. It may give the plan rows to validate
     * on. */
    void (*on_planned)(struct plan *plan, void *context);
    void *context;
    struct train_log *log; /* on_planned may still open its tables */
    bool wants_scores, wants_intervals;
};

/* Leaves a complete model in the plan. */
void train(struct plan *plan, struct train_caller caller);

#endif
