/* The groups of a report. */
#ifndef EVAL_GROUPS_H
#define EVAL_GROUPS_H

#include "eval/evaluator.h"

/* Those that have rows, in the order of the report. */
struct groups {
    const char *title; /* of their column; NULL if the rows are not grouped */
    size_t count;
    size_t *states;            /* the index of each one's state */
    const char **names;        /* NULL for rows with no group */
    const struct units *units; /* of each state under --unit, else NULL */
};

/* State i + 1 is for label i of `by`, or for file i; state 0 is for rows of no group. `title` is
 * the name of the --by column, or NULL. */
struct groups groups_list(const struct predictions *predictions, struct operands files,
                          const struct labels *by, const char *title);

#endif
