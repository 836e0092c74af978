/* Reads the INDEX:VALUE pairs of LIBSVM rows. */
#ifndef TABLE_LIBSVM_H
#define TABLE_LIBSVM_H

#include "table/view.h"
#include "text/bags.h"

/* A LIBSVM row is two columns: the label, and the rest of the line. This adds the rest as a bag,
 * and returns its number. A bad pair rejects the row, and the bag of a rejected row is empty. */
double libsvm_read(struct table *table, struct bags *bags);

#endif
