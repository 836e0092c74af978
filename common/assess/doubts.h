/* Finds where the errors of held-out rows say too little about those of a new row. */
#ifndef ASSESS_DOUBTS_H
#define ASSESS_DOUBTS_H

#include "assess/residuals.h"

/* Adds to the intervals[targets] how much an unseen category or a new blank in each column adds. */
void doubts_add_unknown(struct model *model, struct subset rows);

/* Adds how much larger the errors of `later` rows are than the usual ones. */
void doubts_add_later(struct intervals *intervals, const struct residuals *usual,
                      const struct residuals *later);

/* Adds how often the target is exactly 0, if that is often. */
void doubts_add_zeros(struct intervals *intervals, const struct residuals *residuals);

#endif
