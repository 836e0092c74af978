/* Decides whether a row counts, and for which state. */
#ifndef EVAL_ROWS_H
#define EVAL_ROWS_H

#include "eval/inputs.h"

/* What is wrong with a value. The caller knows where in the files it came from. */
struct fault {
    struct place place;
    const char *problem;
};

/* Takes the rows that belong together, one of each source that is given. False for a fault. */
bool rows_take(struct inputs *inputs, const double *const rows[SOURCES], struct fault *fault);

/* What is wrong with a weight, or NULL. */
const char *rows_check_weight(const struct inputs *inputs, double weight);

/* The state for a group and a unit, which are labels or NaN. */
static inline size_t rows_state(struct inputs *inputs, double group, double unit)
{
    size_t state = isnan(group) ? inputs->file : (uint32_t)group + (size_t)1;
    return isnan(unit) ? state : units_state(&inputs->units, state, (uint32_t)unit);
}

/* Says how many rows were skipped, or counted as wrong. */
void rows_report(const struct inputs *inputs);

#endif
