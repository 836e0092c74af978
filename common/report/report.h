/* What training says on stderr. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "assess/backtest.h"

/* Warnings about the table, and a note of the task, the targets, the table's rows and the networks.
 * `folds` is 0 unless they are cross-validated. */
void report_plan(const struct plan *plan, size_t rows, size_t folds);

/* Each target's score on held-out rows and in the backtest, if there are any, beside the baseline:
 * a warning if it is no better. The plan keeps the text. */
void report_scores(struct plan *plan, const struct held_out *held_out,
                   const struct backtest *backtest);

#endif
