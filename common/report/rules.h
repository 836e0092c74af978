/* The rules of --increasing and --decreasing. net/bounds.h makes the networks obey them. */
#ifndef REPORT_RULES_H
#define REPORT_RULES_H

#include "data/binder.h"
#include "plan/plan.h"

/* Finds the columns that the request's rules name, in the table that is being read. */
void rules_bind(struct train_request *request, const struct binder *binder);

/* Bad usage if the planned model cannot obey them. */
void rules_check(const struct plan *plan);

/* The rule that all of a model's networks obey in a column: 1, -1, or 0 for none. */
int rules_of_column(const struct model *model, size_t column);

/* Says which class the rules are about, and warns of each that the training rows contradict. */
void rules_report(const struct plan *plan);

#endif
