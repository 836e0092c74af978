/* Rows that are equal in every input and target. In a table of a few discrete columns that is
 * natural, and new rows will repeat them too. Elsewhere they are copies of one observation. */
#ifndef SPLIT_REPEATS_H
#define SPLIT_REPEATS_H

#include "data/dataset.h"

struct copies {
    /* For each row, the place of the first that equals it; NULL without copies. */
    size_t *originals;

    size_t count; /* of the rows that are not their own original */
};

struct copies copies_find(struct subset rows);

/* Whether the rows hold most combinations of their inputs' values, as a truth table does. New rows
 * will then be these rows again. */
bool repeats_are_certain(struct subset rows);

/* Rows as they were observed. Release it with observations_free. */
struct observations {
    struct subset rows;
    struct dataset *reweighed; /* unless NULL, the rows' dataset: the table, with other weights */
    size_t copies;             /* the rows that were merged */
    double counted;            /* unless 0, the weights were counts, and this is their sum */
};

/* Each row of a table of counts becomes several. Any other table stays as it is. */
struct observations observations_expand(struct subset rows);

/* The same, and besides, copies become one row that has their weight. */
struct observations observations_of(struct subset rows);

void observations_free(struct observations *observations);

#endif
