/* Opens the files of an evaluation, and chooses their columns. */
#ifndef EVAL_INPUTS_H
#define EVAL_INPUTS_H

#include "eval/groups.h"

/* Reads all the files, and adds each row that counts to the state of its group. */
void inputs_read(struct evaluation *evaluation, struct groups *groups, struct operands files);

#endif
