/* Computes a group's measures and their intervals: exactly where a method is known, else by the
 * percentile bootstrap. Also takes the means over all groups. */
#ifndef EVAL_ESTIMATE_H
#define EVAL_ESTIMATE_H

#include "eval/scorecard.h"

/* Computes the estimates for a group. `other` is that group of the rival, or NULL. */
void estimate_group(struct scorecard *card, const struct result *result,
                    const struct result *other);

/* Replaces the estimates by their means over all the groups. */
void estimate_means(struct scorecard *card);

#endif
