/* How many kinds and folds of the default model a table can afford. */
#ifndef PLAN_BUDGET_H
#define PLAN_BUDGET_H

#include "feature/encoder.h"
#include "plan/kinds.h"

enum { DEFAULT_FOLDS = 5 };

struct workload {
    struct subset rows;
    const struct encoder *encoder; /* with every input that a kind may take */
    size_t outputs;
};

struct budget {
    size_t kinds, folds;
    size_t trial_folds; /* that are enough to tell which kinds help */
};

/* What one network costs, as a share of the limits: the larger of its work and its weights. */
double budget_cost(const struct kind *kind, const struct workload *load);

/* kinds[MAX_KINDS] are taken in their order. One that is far too costly loses its bins. */
struct budget budget_spend(const struct workload *load, struct kind *kinds, double effort);

#endif
