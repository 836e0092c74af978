/* Notices a square of counts that was given without --matrix, and so is read as rows. */
#ifndef EVAL_SQUARE_H
#define EVAL_SQUARE_H

#include "eval/evaluator.h"

struct square {
    bool possible;
    bool labelled; /* a first field is no count */
    size_t rows, width;
    double largest;
};

struct square square_start(const struct predictions *predictions);

/* For each row, as long as a square is possible. */
void square_see_row(struct square *square, struct table *table);

void square_hint(const struct square *square, const char *file);

#endif
