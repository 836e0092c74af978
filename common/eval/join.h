/* Reads an evaluation's inputs whole, and takes their rows by the column of --id. Nothing depends
 * on the order of any file's rows. */
#ifndef EVAL_JOIN_H
#define EVAL_JOIN_H

#include "eval/inputs.h"

/* The main table must be open. Takes all its rows, and closes it. */
void join_rows(struct inputs *inputs);

#endif
