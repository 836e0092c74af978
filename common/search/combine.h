/* Looks for features of several columns that explain some of the first committee's errors: ratios
 * and differences of numbers, and crosses. */
#ifndef SEARCH_COMBINE_H
#define SEARCH_COMBINE_H

#include "search/errors.h"

/* Adds them to the plan's findings. It changes the errors. In a wide table it tries the columns
 * with the largest uses[column]. */
void combine_columns(struct plan *plan, struct errors *errors, const double *uses);

#endif
