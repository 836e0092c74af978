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

/* Says how many rows were skipped, or counted as wrong. */
void rows_report(const struct inputs *inputs);

#endif
