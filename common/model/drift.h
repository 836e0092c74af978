/* Counts, in constant memory, how a table's inputs are unlike those that a model was trained on. */
#ifndef MODEL_DRIFT_H
#define MODEL_DRIFT_H

#include "model/model.h"

/* Its arrays are by slot. */
struct drift {
    const struct schema *schema;
    uint64_t rows;
    double *low, *high; /* a value between them needs no closer look */
    struct column_drift *columns;
};

struct drift drift_new(const struct model *model);
void drift_free(struct drift *drift);

/* Counts a value that does not lie between `low` and `high`. It is in column `at` of the table's
 * present row. With `at_once`, the first unseen category gets its warning now. */
void drift_add_odd(struct drift *drift, const struct column *column, double value,
                   struct table *table, size_t at, bool at_once);

/* A warning for each column that is unlike the training table's. */
void drift_report(const struct drift *drift);

#endif
