/* --id: reads the files whole, and brings the rows of each id together by sorting the ids' hashes.
 * The evaluator gets the rows in that order, so no file's own order can change an interval. */
#ifndef EVAL_JOIN_H
#define EVAL_JOIN_H

#include "eval/sources.h"

void join_rows(struct inputs *inputs);

#endif
