/* Draws a bootstrap sample as new weights for the items of the data: its rows, or its cells. */
#ifndef METRICS_RESAMPLE_H
#define METRICS_RESAMPLE_H

#include "base/random.h"

struct population {
    size_t count;
    const double *weights;  /* whole numbers of rows; NULL is one each */
    uint32_t *order;        /* in which they are drawn; NULL is their own */
    const uint32_t *strata; /* of each item, or NULL; `order` must keep each stratum together */
};

/* Each stratum keeps its number of rows. */
void resample(const struct population *population, struct random *random, double *weights);

/* Units of rows, such as patients, each with a share in some items of the data. */
struct units {
    size_t count, item_count;
    size_t *ends; /* of each unit's shares */
    struct share {
        uint32_t item;
        double weight;
    } *shares;
};

/* Draws as many units as there are. An item's weight is the sum of the drawn shares in it. */
void resample_units(const struct units *units, struct random *random, double *weights);

#endif
