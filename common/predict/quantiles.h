/* The options that ask for quantiles and intervals. */
#ifndef PREDICT_QUANTILES_H
#define PREDICT_QUANTILES_H

#include "cli/options.h"

/* What --interval and --quantile ask for. A zeroed one asks for nothing. */
struct quantiles {
    double interval;  /* its level */
    const char *list; /* of further levels */

    /* From quantiles_finish: the ends of the interval, and then the list. */
    double *levels;
    struct list names; /* of their columns */
};

struct option_group quantile_options(const char *title, struct quantiles *quantiles);

/* Bad usage if a level is not between 0 and 1. */
void quantiles_finish(struct quantiles *quantiles);

#endif
