/* Looks for the places where a target jumps. A network draws a slope through such a place, so its
 * errors have one sign just before it, and the other just after. */
#ifndef SEARCH_JUMPS_H
#define SEARCH_JUMPS_H

#include "search/errors.h"

/* Adds them to the plan's findings. */
void jumps_find(struct plan *plan, const struct errors *errors);

#endif
