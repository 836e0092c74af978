/* Reads the files whole, and brings the rows of each id together by sorting the ids' hashes.
 * The evaluator gets the rows in that order, so no file's own order can change an interval. */
#ifndef EVAL_JOIN_H
#define EVAL_JOIN_H

#include "eval/sources.h"

/* Without --id, `present` are the first rows whose ids differ, in this part. The rows are then
 * matched by the fewest parts that name each of them once. The files stay in their order if they
 * are equally long, and their ids cannot be matched. */
void join_rows(struct inputs *inputs, const double *const present[SOURCES], size_t part);

#endif
