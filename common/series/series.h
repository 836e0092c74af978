/* The rows of a table, sorted into series and by time. */
#ifndef SERIES_SERIES_H
#define SERIES_SERIES_H

#include "series/step.h"

/* A row in its series. */
struct point {
    uint32_t stamp;   /* its id; without stamps, the same as `earlier` */
    uint32_t earlier; /* how many points of its series lie before it */
};

/* Each row has one point. The series come in the order of their first rows. The points of rows
 * without a time come last, and are in no series. */
struct series_set {
    struct stamps stamps;
    struct step step;
    size_t count;
    uint32_t *starts; /* of each series' points, and their end */
    struct point *points;
    uint32_t *rows; /* of each point */
};

/* Finds the time column and the step. Dies if a series has one time twice. */
struct series_set series_sort(const struct text_table *table);

#endif
