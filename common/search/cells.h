/* Tests whether rows that share a cell, such as a category or a range of a number, share their
 * errors too. */
#ifndef SEARCH_CELLS_H
#define SEARCH_CELLS_H

#include "search/errors.h"

/* One thread's room. */
struct cell_sums {
    const struct errors *errors;
    size_t rows;     /* the first so many are used */
    uint32_t *cells; /* of each row: the caller fills them in, below CELLS */
    float *sums;     /* [CELLS][errors->width + 2]; all 0 between calls */
};

enum { CELL_BITS = 17, CELLS = 1 << CELL_BITS };

struct cell_sums cell_sums_new(const struct errors *errors, size_t rows);
void cell_sums_free(struct cell_sums *sums);

/* By how many standard errors the other rows of their cells lower the rows' squared errors. */
double cells_test(const struct cell_sums *sums);

/* Takes out of the errors what these cells explain. */
void cells_subtract(const struct cell_sums *sums);

#endif
