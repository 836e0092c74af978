/* The order of a table's rows in time. */
#ifndef SPLIT_TIMELINE_H
#define SPLIT_TIMELINE_H

#include "data/dataset.h"

/* The column that --time names; else the dates by which the rows are sorted: oldest first, newest
 * first, or within each of several series; else, in a table from nn-lag, its first dates or its
 * years; else NULL. */
const struct column *timeline_column(const struct dataset *dataset);

/* The first input that holds dates, or NULL. */
const struct column *timeline_first_dates(const struct schema *schema);

struct timeline {
    uint32_t *places; /* of the rows, from the earliest to the latest */
    size_t *steps;    /* of each row: the rank of its time among the distinct ones */
    size_t step_count;
};

/* Without a column of time, each row is a step of its own. A row whose time is missing
 * comes first. */
struct timeline timeline_of(struct subset rows);
void timeline_free(struct timeline *timeline);

#endif
