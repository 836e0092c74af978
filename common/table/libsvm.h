/* The pairs of a LIBSVM row. The table reader hands such a row out as two columns: the label, and
 * the rest of the line. */
#ifndef TABLE_LIBSVM_H
#define TABLE_LIBSVM_H

#include "table/table.h"

enum { LIBSVM_MAX_INDEX = 1 << 24 };

/* A zeroed row is ready for use, and can be used again. */
struct libsvm_row {
    uint32_t *indices; /* rising, from 0 to LIBSVM_MAX_INDEX */
    float *values;
    size_t count, capacity;
};

/* Reads the present row's pairs whose value is not 0. A bad pair is an error; in a tolerant table
 * it sets `problem`, and the row is then empty, as is any row with a problem. */
void libsvm_read(struct table *table, struct libsvm_row *row);

void libsvm_row_free(struct libsvm_row *row);

#endif
