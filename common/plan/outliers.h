/* Finds the rare rows that have a wild input, such as a typing error. In training, one such row
 * ruins the scale of its column. Among the held-out rows, it decides alone when training stops. */
#ifndef PLAN_OUTLIERS_H
#define PLAN_OUTLIERS_H

#include "data/dataset.h"

/* Rows that have a wild value, and the first such value. */
struct outlier {
    size_t rows;
    const struct column *column;
    double value;
};

/* Removes those rows from the subset. */
struct outlier outliers_leave_out(struct subset *all);

#endif
