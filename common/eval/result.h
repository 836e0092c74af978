/* What every report does with one group's result. */
#ifndef EVAL_RESULT_H
#define EVAL_RESULT_H

#include "eval/evaluator.h"

/* NaN for a measure that has no formula. */
double result_value(const struct result *result, const struct measure *measure);

/* Starts a row of a table, with the group if there is one. */
void result_start_row(const struct result *result, struct writer *out);

/* A warning that names the group. */
PRINTF_LIKE(2) void result_warn(const struct result *result, const char *format, ...);

#endif
