/* Reads a dense confusion matrix: our own, or a square that the user has typed. */
#ifndef EVAL_MATRIX_H
#define EVAL_MATRIX_H

#include "eval/sources.h"

/* A dense matrix that is being read. */
struct matrix {
    size_t width;    /* 0 while the input has rows, not a matrix */
    size_t *columns; /* the label of each, or NULL without a header */
    bool cornered;   /* it has our own header, so its first column holds labels */

    /* Any other matrix waits here, because only its shape tells what its first column holds. */
    const char *file;
    struct labels firsts;
    double *rows;
    size_t count;
};

/* Whether the table's new header starts a dense matrix. Dies if that cannot be used. */
bool matrix_is_next(const struct evaluation *evaluation);
void matrix_bind(struct inputs *inputs);
void matrix_add_row(struct inputs *inputs, const double *row);

/* For a header that starts no matrix: warns if the rows look like one. */
void matrix_hint(const struct evaluation *evaluation);

/* Ends the present matrix, if there is one. */
void matrix_finish(struct inputs *inputs);

/* Takes a cell as a row with a weight. Its labels become classes even if the count is 0. */
void matrix_add_cell(struct inputs *inputs, size_t truth, size_t prediction, double count);

#endif
