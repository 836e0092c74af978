/* Prediction intervals by the conformal method. A small network guesses how large a row's error
 * tends to be, and the held-out errors, in units of its guesses, say how many such units to allow.
 */
#ifndef MODEL_CONFORMAL_H
#define MODEL_CONFORMAL_H

#include "model/lexer.h"

enum { CONFORMAL_MAX_SCORES = 1000 };

/* A score is |error| / conformal_unit(output). */
struct conformal {
    size_t rows;    /* that were held out */
    double *scores; /* [count], rising: score j from 1 has rank ceil(j rows / count) among them */
    size_t count;
};

/* The network learns 2 (sqrt |error| / its mean - 1), which tames the largest errors. */
static inline double conformal_unit(float output)
{
    double root = output > -1.5f ? 1 + output / 2.0 : 0.25;
    return root * root;
}

/* It sorts the scores, and keeps some. */
struct conformal conformal_from(double *scores, size_t rows);

/* The score that a new row stays within with this probability; NaN if the rows are too few. */
double conformal_quantile(const struct conformal *conformal, double level);

/* These take the rest of a line. */
struct conformal conformal_read(struct lexer *lexer);
void conformal_write(const struct conformal *conformal, struct buffer *out);

#endif
