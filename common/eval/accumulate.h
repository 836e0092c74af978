/* Decides which aligned rows count, and adds those to the states of their groups. */
#ifndef EVAL_ACCUMULATE_H
#define EVAL_ACCUMULATE_H

#include "eval/sources.h"

/* What is wrong with a value. The caller knows where in the files its row came from. */
struct fault {
    const char *problem; /* NULL if nothing is */
    struct place place;
    size_t row;
};

/* Adds the aligned rows that count to their groups. It stops at the first fault. */
struct fault accumulate(struct inputs *inputs, const double *rows, size_t count);

/* Adds the rows that wait, unless their truth is a filler. It must come before the layout of the
 * aligned rows changes, and after the last of them. */
void accumulate_settle(struct inputs *inputs);

/* How many values come before the first missing one. */
size_t accumulate_count_known(const double *x, size_t count);

/* Says how many rows were skipped or counted as wrong, and warns of a copy of the truth. */
void accumulate_report(const struct inputs *inputs);

#endif
