/* The quantiles of a model's errors, by the conformal method. A row's score is its error, truth -
 * prediction, divided by a guess of how large that row's error tends to be. */
#ifndef MODEL_CONFORMAL_H
#define MODEL_CONFORMAL_H

#include "store/lexer.h"

struct conformal {
    double *scores; /* [count], rising */
    size_t count;

    /* The probability that a new row's score is below each of these. If this is NULL, the scores
     * are those of format 2: they have no sign, and score j from 1 has the rank ceil(j rows /
     * count). */
    double *levels;
    size_t rows;
};

/* Of the scores of held-out rows, which have these weights. `choices` is how many things these rows
 * decided about their own predictions: each made their errors a little too small. */
struct conformal conformal_from(const double *scores, const double *weights, size_t rows,
                                double choices);
void conformal_free(struct conformal *conformal);

/* The least level that it knows. The greatest is 1 less this. */
double conformal_min_level(const struct conformal *conformal);

/* The score that a new row stays below with this probability. */
double conformal_quantile(const struct conformal *conformal, double level);

/* These take the rest of a line. */
struct conformal conformal_read(struct lexer *lexer);
void conformal_write(const struct conformal *conformal, struct buffer *out);

#endif
