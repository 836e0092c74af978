/* The driver: reads the files and writes the report. */
#ifndef EVAL_EVALUATE_H
#define EVAL_EVALUATE_H

#include "eval/evaluator.h"

/* Returns the exit status. */
int evaluate(const struct evaluator *evaluator, const struct eval_config *config,
             struct operands files);

#endif
