/* Statistics of the numbers in a column, over some rows. Missing values are left out. */
#ifndef DATA_COLUMN_STATS_H
#define DATA_COLUMN_STATS_H

#include "data/dataset.h"

/* So many neighbouring columns are best read together, for the cache's sake. */
enum { STATS_STRIP = STRIP_COLUMNS };

struct column_stats {
    double count, low, high;
    double median;       /* of the sample */
    double sum, squares; /* of the distances from it */
    double *sample;      /* sorted */
    size_t sampled;
};

/* A new subset of at most so many rows, from all parts of the table. */
struct subset stats_draw_rows(struct subset rows, size_t most);

/* The same, large enough for quantiles. */
struct subset stats_draw_sample(struct subset rows);

/* Fills in stats[count] for the slots from `first` on. Release with free(stats->sample). */
void stats_of_inputs(struct subset rows, struct subset sample, size_t first, size_t count,
                     struct column_stats *stats);

/* It has no sample, and its `median` is just some value. */
struct column_stats stats_of_target(struct subset rows, size_t target);

double stats_mean(const struct column_stats *stats);
double stats_deviation(const struct column_stats *stats);

/* The interquartile range; where that is 0, half the mean distance from the median of the values
 * that differ from it. */
double stats_robust_spread(const struct column_stats *stats);

#endif
