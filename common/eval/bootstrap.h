/* The percentile bootstrap, of measures or of their paired differences. */
#ifndef EVAL_BOOTSTRAP_H
#define EVAL_BOOTSTRAP_H

#include "eval/evaluator.h"

struct estimate {
    const struct measure *measure;
    double value, other;      /* the rival's value under --versus, else 0 */
    struct interval interval; /* of the difference between them */
};

/* Fills in each interval, and its p unless that is known. `other` may be NULL. */
void bootstrap(struct estimate *const *estimates, size_t count, const struct result *result,
               const struct result *other);

#endif
