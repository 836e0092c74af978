/* Reads an evaluation's inputs in step, and adds each row that counts to its group's state. */
#ifndef EVAL_INTAKE_H
#define EVAL_INTAKE_H

#include "eval/groups.h"

/* `other` is the side for --versus, or NULL. */
struct groups intake_read(struct side *side, struct side *other, struct operands files);

#endif
