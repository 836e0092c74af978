/* The columns of scores: those that the user gives, else those that score_columns.c finds. They are
 * followed from header to header. */
#ifndef EVAL_SCORES_H
#define EVAL_SCORES_H

#include "eval/evaluator.h"

/* A series is one class's scores under all headers. Some headers may lack it. */
struct scores {
    size_t series;
    size_t *labels;       /* of each series; NOT_FOUND until its class is known */
    char **names;         /* of each one's first column, or NULL */
    size_t *present;      /* the series of each value in a row, under the present header */
    struct dict by_label; /* from the bytes of a label's id to its series: the entry's number */
    bool named;           /* by a prefix and their classes */
    bool raw;             /* the prefix is score:, which says that they are not probabilities */
    bool assumed;         /* one column was taken, because no option or prefix gave any */
};

/* An evaluator's `bind`: for all the scores, or only for those of the positive class. A header may
 * lack the latter. */
void scores_bind(struct evaluation *evaluation);
void scores_bind_positive(struct evaluation *evaluation);

/* The series of a label, or NOT_FOUND. For named scores. */
size_t scores_series_of(const struct scores *scores, size_t label);

#endif
