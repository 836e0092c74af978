/* Draws a bootstrap sample as new weights for the items of the data: its rows, or its cells. */
#ifndef METRICS_RESAMPLE_H
#define METRICS_RESAMPLE_H

#include "base/random.h"
#include "simd/shares.h"

struct population {
    size_t count;
    const double *weights;  /* whole numbers of rows; NULL is one each */
    uint32_t *order;        /* in which they are drawn; NULL is their own */
    const uint32_t *strata; /* of each item, or NULL; `order` must keep each stratum together */
};

/* Each stratum keeps its number of rows. The weights must be 0 before. */
void resample(const struct population *population, struct random *random, double *weights);

/* Units of rows, such as patients, each with a share in some items of the data. */
struct units {
    size_t count;
    size_t *ends; /* of each unit's shares */
    struct share *shares;
};

/* Draws as many units as there are. Adds the drawn shares to the weights of their items. */
void resample_units(const struct units *units, struct random *random, double *weights);

/* The same for SHARE_LANES resamples in one pass, as a new array [items][SHARE_LANES]. They use the
 * seed's streams from `first` on. NULL if the array would cost more than the pass saves. */
double *resample_units_together(const struct units *units, size_t items, uint64_t seed,
                                size_t first);

#endif
