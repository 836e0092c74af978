/* Confidence intervals and two-sided tests. `level` is a confidence such as 0.95. */
#ifndef METRICS_INTERVAL_H
#define METRICS_INTERVAL_H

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

#endif
