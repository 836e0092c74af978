/* Trains one network. Many may be trained side by side, if only one of their logs has tables. */
#ifndef FIT_FIT_H
#define FIT_FIT_H

#include "fit/problem.h"
#include "split/folds.h"

/* With validation rows, the network keeps the weights of its best epoch. Under the Poisson loss,
 * its predictions are then made to add up to the targets of `all` the table's rows. */
struct fit_result fit(struct problem problem, const struct committee *committee, struct split split,
                      struct subset all);

#endif
