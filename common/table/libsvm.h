/* The pairs of a LIBSVM row. The table reader hands such a row out as two columns: the label, and
 * the rest of the line. */
#ifndef TABLE_LIBSVM_H
#define TABLE_LIBSVM_H

#include "table/table.h"
#include "text/bags.h"

enum { LIBSVM_MAX_INDEX = 1 << 24 };

/* Adds the present row's pairs as a bag, and returns its number. A bad pair rejects the row, and
 * the bag of a rejected row is empty. */
double libsvm_read(struct table *table, struct bags *bags);

#endif
