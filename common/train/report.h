/* What training says on stderr. */
#ifndef TRAIN_REPORT_H
#define TRAIN_REPORT_H

#include "train/held_out.h"

/* Warnings about the target, and a note of the task, the target, the table's rows and the networks.
 * `folds` is 0 unless they are cross-validated. */
void report_plan(const struct plan *plan, size_t rows, size_t folds);

/* Dies of divergence, and warns of perceptrons that did not converge. */
void report_failure(const struct fit_result *result, const struct train_config *config,
                    const struct train_request *request);

/* The score on held-out rows, if there are any, beside the baseline: a warning if it is no better.
 * The plan keeps the text.
 */
void report_score(struct plan *plan, const struct held_out *held_out);

/* Adds the comment lines that tell people how a model was trained. They name the options that are
 * set in these groups, up to the first empty one. */
void card_write(struct plan *plan, const struct option_group *groups);

#endif
