/* What the first committee gets wrong. Inputs that it lacks are useful if they explain some
 * of it. */
#ifndef SEARCH_ERRORS_H
#define SEARCH_ERRORS_H

#include "plan/plan.h"

enum { MAX_ERRORS = 8 }; /* of a row; further classes and targets are added to these */

struct errors {
    struct subset rows; /* shuffled */
    size_t width;
    float *values;    /* [rows][width]: the truth less the result, with a mean of 0 */
    float *variances; /* [rows]: about the mean square of a row's values */
};

/* The first committee must be trained. */
struct errors errors_of(const struct plan *plan);
void errors_free(struct errors *errors);

#endif
