/* Reads an evaluation's inputs in step, row for row. */
#ifndef EVAL_ALIGN_H
#define EVAL_ALIGN_H

#include "eval/inputs.h"

/* The main table must be open. Takes all its rows, and closes it. */
void align_rows(struct inputs *inputs);

#endif
