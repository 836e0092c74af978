/* The driver of the five evaluators. A row takes this way from a file to the report:
 *
 * 1. inputs.c opens the files. roles.c and score_columns.c choose their columns.
 * 2. align.c, join.c or matrix.c puts what belongs together into blocks of rows.
 * 3. accumulate.c leaves out the rows that do not count, and sorts the rest into groups.
 * 4. The evaluator's `add` puts each group's rows into a state. It is in counts.c for labels, in
 *    ranks.c for scores, and in the command itself for numbers and points.
 * 5. After the last row, its `finish` turns labels into classes, and its `analyse` has the code in
 *    metrics/ compute the measures of each state.
 * 6. evaluate.c writes the report: the command's own table, or the summary
 * of scorecard.c. */
#ifndef EVAL_EVALUATE_H
#define EVAL_EVALUATE_H

#include "eval/groups.h"

/* Reads the files and writes the report. Returns the exit status. */
int evaluate(const struct evaluator *evaluator, const struct eval_config *config,
             struct operands files);

#endif
