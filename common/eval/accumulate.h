/* Reads an evaluation's inputs, and adds each row that counts to its group's state. */
#ifndef EVAL_ACCUMULATE_H
#define EVAL_ACCUMULATE_H

#include "eval/groups.h"

/* `other` is the predictions of --versus, or NULL. */
struct groups accumulate(struct predictions *predictions, struct predictions *other,
                         struct operands files);

#endif
