/* Reads a dense confusion matrix as weighted pairs of labels. */
#ifndef EVAL_MATRIX_H
#define EVAL_MATRIX_H

#include "eval/evaluator.h"
#include "metrics/cells.h"

/* A zeroed one is ready for use. */
struct matrix {
    size_t width, group;
    const char *file;
    size_t *columns; /* the label of each, or NULL without a header */
    bool cornered;   /* by our own header, so that the first column is sure to hold labels */

    /* A typed matrix waits here: only its shape tells whether the first column holds labels. */
    struct labels firsts;
    double *rows;
    size_t count;
};

/* Whether the predictions' new layout is a dense matrix. Dies if it is one that cannot be used. */
bool matrix_is_next(const struct predictions *predictions);

void matrix_bind(struct matrix *matrix, struct predictions *predictions, size_t group);
void matrix_add_row(struct matrix *matrix, struct predictions *predictions, const double *row);

/* Adds a cell, whose labels become classes even if its count is 0. */
void matrix_add_count(struct predictions *predictions, size_t group, struct cell cell,
                      double count);

/* Ends the present matrix, if there is one. */
void matrix_finish(struct matrix *matrix, struct predictions *predictions);

#endif
