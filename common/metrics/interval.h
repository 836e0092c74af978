/* Confidence intervals and two-sided tests. `level` is a confidence such as 0.95. */
#ifndef METRICS_INTERVAL_H
#define METRICS_INTERVAL_H

#include "base/random.h"

#include <stddef.h>

struct interval {
    double low, high, p;
};

/* Wilson's score interval for a proportion. */
struct interval interval_wilson(double share, double trials, double level);

/* For a normal estimate, with the test that its mean is 0. */
struct interval interval_normal(double estimate, double variance, double level);

/* The percentile interval of resampled values, and the test of 0. It sorts the values, which must
 * not be NaN. */
struct interval interval_percentile(double *values, size_t count, double level);

/* A sample's mean and standard deviation, gathered a value at a time. A zeroed one is empty. */
struct sample_stats {
    size_t count;
    double sum, squares; /* of the values, and of their deviations */
};

void sample_stats_add(struct sample_stats *stats, double value);
double sample_stats_mean(const struct sample_stats *stats);
double sample_stats_sd(const struct sample_stats *stats);

/* Student's interval for the mean, and the t-test that it is 0. NaN for fewer than two values. */
struct interval interval_student(const struct sample_stats *stats, double level);

/* The exact McNemar test, from the rows that only one model or only the other got right. */
double interval_mcnemar(double only_one, double only_other);

/* resample.c. Draws a bootstrap sample as new weights for the items of the data: its rows, or its
 * cells. */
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
    struct share {
        uint32_t item;
        double weight;
    } *shares;
};

/* Draws as many units as there are. Adds the drawn shares to the weights of their items. */
void resample_units(const struct units *units, struct random *random, double *weights);

#endif
