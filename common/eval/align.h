/* Reads the files of an evaluation row for row, for as long as their ids agree. */
#ifndef EVAL_ALIGN_H
#define EVAL_ALIGN_H

#include "eval/sources.h"

void align_rows(struct inputs *inputs);

#endif
