/* Finds the columns of scores: those given, else the p: or score: columns, else the second. */
#ifndef EVAL_SCORES_H
#define EVAL_SCORES_H

#include "eval/evaluator.h"

/* A series is one class's scores through all headers, though it may be absent under some. */
struct scores {
    size_t series;
    size_t *labels;  /* of each series; NOT_FOUND if the column does not name a class */
    size_t *present; /* the series of each value in a row of the present layout */
    size_t owner;    /* 1 plus the label in the name of a single given column, or 0 */
    bool named;      /* by their classes */
    bool raw;        /* by the prefix score:, which says that they are no probabilities */
    bool assumed;    /* the second column, for want of any other */
};

/* An evaluator's `bind`; it keeps predictions->scores up to date. */
void scores_bind(struct predictions *predictions);

/* Once the positive class is known, warns if its scores are named for another. */
void scores_check_owner(const struct predictions *predictions);

/* The series of a label, or NOT_FOUND. */
size_t scores_series_of(const struct scores *scores, size_t label);

#endif
