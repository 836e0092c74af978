/* Reads an evaluation's inputs in step, and adds each row that counts to its group's state. */
#ifndef EVAL_INTAKE_H
#define EVAL_INTAKE_H

#include "eval/evaluator.h"

/* The groups that have rows, in the order of the report. */
struct groups {
    const char *title; /* of their column; NULL if the rows are not grouped */
    size_t count;
    size_t *states;     /* the index of each one's state */
    const char **names; /* NULL for rows with no group */
};

/* `other` is the side for --versus, or NULL. */
struct groups intake_read(struct side *side, struct side *other, struct operands files);

#endif
