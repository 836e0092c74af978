/* The measures of predicted numbers. */
#ifndef METRICS_REGRESSION_H
#define METRICS_REGRESSION_H

#include "simd/moments.h"

#include <stdbool.h>
#include <stdint.h>

/* residuals.c. Rows of truth and prediction, or only their moments. A zeroed set is empty. */
enum { ROW_WEIGHT = PREDICTION + 1, ROW_LOW, ROW_HIGH, ROW_VALUES };

struct residuals {
    struct moments folded;      /* of the rows that were dropped */
    double origin[SERIES];      /* the first row */
    double *values[ROW_VALUES]; /* a column for each; the interval's ends only if `bounded` */
    bool bounded, logs; /* set before the first row; `logs` is for the rmsle and the deviance */
    size_t count, capacity;
    uint32_t *order[SERIES]; /* of the rows, after residuals_rank; by the residual's size */
};

/* Appends rows, whose values lie `stride` apart in each column. A NULL column of weights means 1.
 */
void residuals_add(struct residuals *residuals, const double *const columns[ROW_VALUES],
                   size_t count, size_t stride);

/* Keeps only the moments of each whole block of rows. The blocks have a fixed size and count from
 * the first row, so no figure depends on when this is called. */
void residuals_drop_rows(struct residuals *residuals);

/* Readies kept rows for the median and the rank correlation. */
void residuals_rank(struct residuals *residuals);

/* Of all rows; `weights` are for those that are kept. */
struct moments residuals_moments(const struct residuals *residuals, const double *weights);

struct regression {
    struct moments moments;
    const struct residuals *residuals;
    const double *weights;
};

/* A new analysis of all rows; `weights` are for those that are kept. */
struct regression *regression_from(const struct residuals *residuals, const double *weights);

double regression_n(const struct regression *regression);
double regression_mse(const struct regression *regression);
double regression_rmse(const struct regression *regression);
double regression_mae(const struct regression *regression);
double regression_r2(const struct regression *regression);
double regression_explained_variance(const struct regression *regression);
double regression_bias(const struct regression *regression);
double regression_max_error(const struct regression *regression);
double regression_mape(const struct regression *regression);
double regression_pearson(const struct regression *regression);
double regression_baseline_rmse(const struct regression *regression);

/* NaN unless every value is above -1. */
double regression_rmsle(const struct regression *regression);

/* NaN unless every prediction is above 0, and no truth is below it. */
double regression_poisson_deviance(const struct regression *regression);

/* Of the rows that have an interval, which includes its ends. */
double regression_intervals(const struct regression *regression);
double regression_coverage(const struct regression *regression);
double regression_width(const struct regression *regression);

/* After residuals_rank. */
double regression_median_ae(const struct regression *regression);
double regression_spearman(const struct regression *regression);

#endif
