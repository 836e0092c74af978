/* Finds the columns that are only noise, in a table where a few of many matter. */
#ifndef SEARCH_NEEDLESS_H
#define SEARCH_NEEDLESS_H

#include "plan/plan.h"

/* A new array that says which columns are needless, or NULL if none are. The first committee must
 * be trained, and have these uses[column]. */
bool *needless_find(const struct plan *plan, const double *uses);

#endif
