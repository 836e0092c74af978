/* The comment lines at the top of a model. They depend on no time, thread count or file name. */
#ifndef REPORT_CARD_H
#define REPORT_CARD_H

#include "plan/plan.h"

/* Adds the lines that tell people how the model was trained. They name the options that are set in
 * these groups, up to the first empty one. */
void card_write(struct plan *plan, const struct option_group *groups);

#endif
