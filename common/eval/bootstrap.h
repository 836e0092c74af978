/* The percentile bootstrap, of measures or of their paired differences. */
#ifndef EVAL_BOOTSTRAP_H
#define EVAL_BOOTSTRAP_H

#include "eval/evaluator.h"

struct estimate {
    const struct measure *measure;
    struct interval *interval;
};

/* Fills in each interval, and its p unless that is known. `other` may be NULL. */
void bootstrap(const struct estimate *estimates, size_t count, const struct result *result,
               const struct result *other);

#endif
