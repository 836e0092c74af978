/* Regression measures, from moments that are gathered a block at a time. A zeroed set is empty. */
#ifndef METRICS_RESIDUALS_H
#define METRICS_RESIDUALS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TRUTH, PREDICTION, RESIDUAL, SERIES };

struct moments {
    double n;
    double mean[SERIES];   /* less the first row's value, so that large values keep their digits */
    double spread[SERIES]; /* sums of squared deviations */
    double comoment;       /* of the truth and the prediction */
    double squared, absolute, relative, largest; /* errors */
    double low[2], high[2];                      /* of the truth and the prediction */
};

struct residuals {
    struct moments folded; /* of the rows that were dropped */
    double origin[SERIES];
    double (*rows)[2], *weights;
    size_t count, capacity;
    uint32_t *order[SERIES]; /* of the rows, after residuals_rank; by the residual's size */
};

/* Row i is truth[i * stride], and likewise its prediction and weight. NULL weights are 1. */
void residuals_add(struct residuals *residuals, const double *truth, const double *prediction,
                   const double *weights, size_t count, size_t stride);

/* Moves the rows of `from`, which must have dropped none, to the end of `into`. */
void residuals_merge(struct residuals *into, struct residuals *from);

/* Keeps only the moments of each whole block of rows. The blocks have a fixed size and count from
 * the first row, so no figure depends on when this is called. */
void residuals_drop_rows(struct residuals *residuals);

/* Readies kept rows for the median and the rank correlation. */
void residuals_rank(struct residuals *residuals);

struct regression {
    struct moments moments;
    const struct residuals *residuals;
    const double *weights;
};

/* A new regression of all rows; `weights` are for those that are kept. */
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
double regression_median_ae(const struct regression *regression);
double regression_spearman(const struct regression *regression);

#endif
