/* The measures of predicted numbers. */
#ifndef METRICS_REGRESSION_H
#define METRICS_REGRESSION_H

#include "metrics/residuals.h"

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

/* Of the intervals, which include their ends. */
double regression_coverage(const struct regression *regression);
double regression_width(const struct regression *regression);

/* After residuals_rank. */
double regression_median_ae(const struct regression *regression);
double regression_spearman(const struct regression *regression);

#endif
