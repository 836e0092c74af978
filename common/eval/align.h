/* Reads the files of an evaluation row for row, and watches for signs that this is a mistake. */
#ifndef EVAL_ALIGN_H
#define EVAL_ALIGN_H

#include "eval/sources.h"

void align_rows(struct inputs *inputs);

#endif
