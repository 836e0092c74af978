/* Reads the files whole, and evaluates their rows as match.h pairs them. The evaluator gets the
 * rows in the order of their ids' hashes, so no file's own order can change an interval. */
#ifndef EVAL_JOIN_H
#define EVAL_JOIN_H

#include "eval/sources.h"

/* Without --id, `present` are the first rows whose ids differ, in this part. The rows are then
 * matched by as many of the parts as help. The files stay in their order if they
 * are equally long, and their ids cannot be matched. */
void join_rows(struct inputs *inputs, const double *const present[SOURCES], size_t part);

#endif
