/* The columns that are tried in combinations, with their values in the form that the
 * search needs. */
#ifndef SEARCH_SOURCES_H
#define SEARCH_SOURCES_H

#include "plan/plan.h"

enum { FINE, COARSE, GRAINS };

struct source {
    size_t column;
    bool is_sparse;          /* it is a category with very many labels */
    double *values;          /* of each row; NULL unless it is a number with several values */
    size_t bins[GRAINS];     /* as in struct combination */
    uint32_t *codes[GRAINS]; /* of each row, a hash of its value or its bin; COARSE may be NULL */
};

/* A new array of at most so many: the sparse categories, and then the columns with the largest
 * uses[column]. A column with a rule is none of them, since a combination could break the rule. */
struct source *sources_choose(const struct plan *plan, struct subset rows, const double *uses,
                              size_t most, size_t *count);
void sources_free(struct source *sources, size_t count);

#endif
