/* Opens and binds the tables that an evaluator reads. The truth, where a table has it, is the first
 * value of a row. */
#ifndef EVAL_SOURCE_H
#define EVAL_SOURCE_H

#include "eval/evaluator.h"

void source_open(struct table *table, const struct eval_config *config, struct operands files,
                 void bind(struct table *, void *), void *context);

/* A table's `bind`, for --truth-file or for predictions. The context is the predictions. */
void source_bind_truths(struct table *table, void *predictions);
void source_bind_predictions(struct table *table, void *context);

/* As nn-confusion --long writes it, perhaps after a group. */
bool source_is_long_form(const struct table *table);

#endif
