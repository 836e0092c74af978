/* Finds the columns of scores: those given, else the p: or score: columns, else the one after the
 * truth. */
#ifndef EVAL_SCORES_H
#define EVAL_SCORES_H

#include "eval/evaluator.h"

/* A series is one class's scores through all headers, though it may be absent under some. */
struct scores {
    size_t series;
    size_t *labels;  /* of each series; NOT_FOUND until its class is known */
    char **names;    /* of each one's first column, or NULL */
    size_t *present; /* the series of each value in a row of the present layout */
    struct dict
        find;     /* from the bytes of a label's id to its series, which is the entry's number */
    bool named;   /* by their classes, after a prefix */
    bool raw;     /* by the prefix score:, which says that they are no probabilities */
    bool assumed; /* one column, for want of any option or prefix */
};

/* An evaluator's `bind`, which keeps predictions->scores up to date: for all the scores, or for
 * only those of the positive class. A layout may have none of the latter. */
void scores_bind(struct predictions *predictions);
void scores_bind_positive(struct predictions *predictions);

/* How many columns are named p:CLASS or score:CLASS. */
size_t scores_count_prefixed(const struct table *table);

/* The class in such a name, else NULL. The name may be NULL. */
const char *scores_class_in(const char *name);

/* The series of a label, or NOT_FOUND. For named scores. */
size_t scores_series_of(const struct scores *scores, size_t label);

#endif
