/* Evaluates scored rows. The state is a struct ranks, and the analysis a struct roc. */
#ifndef EVAL_RANKS_H
#define EVAL_RANKS_H

#include "eval/evaluator.h"
#include "metrics/roc.h"

struct ranks {
    struct scored_rows rows; /* until finished, it has labels and series in place of classes */
    size_t capacity, series;
    bool outside; /* some score is not from 0 to 1 */
    double gap;   /* how far from 1 the scores of a row sum, at most */
};

/* An evaluator that still lacks its `finish`, and its measures or its table. */
struct evaluator ranks_evaluator(void);

/* Sets the classes, and gives each its scores. With `every_class` and a column for each, no class
 * is positive unless --positive names it. With `needs_two`, truth of one class is an error. */
void ranks_finish(struct evaluation *evaluation, bool every_class, bool needs_two);

/* Why the scores are not probabilities, or NULL if they are. The rows must not be sorted yet. */
const char *ranks_doubt_probabilities(const struct evaluation *evaluation);

#endif
