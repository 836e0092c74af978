/* The selected measures of one group, with their intervals. */
#ifndef EVAL_ESTIMATES_H
#define EVAL_ESTIMATES_H

#include "eval/bootstrap.h"
#include "eval/selection.h"

/* A new array of an estimate for each. `other` is the same group under --versus, or NULL. */
struct estimate *estimates_find(const struct selection *selection, const struct result *result,
                                const struct result *other);

#endif
