/* The measures of predicted numbers. */
#ifndef METRICS_REGRESSION_H
#define METRICS_REGRESSION_H

#include "simd/moments.h"

#include <stdbool.h>
#include <stdint.h>

/* Rows of truth and prediction, or only their moments. A zeroed set is empty. */
enum { ROW_WEIGHT = PREDICTION + 1, ROW_LOW, ROW_HIGH, ROW_PINBALL, ROW_VALUES };

struct residuals {
    struct moments folded;      /* of the rows that were dropped */
    double origin[SERIES];      /* the first row */
    double *values[ROW_VALUES]; /* a column for each; from ROW_LOW on only with `extras` */
    bool extras, logs;          /* are wanted; set before the first row */
    bool weighted;              /* some row came with a weight */
    size_t count, capacity;
    uint32_t *order[SERIES]; /* of the rows, after residuals_rank; by the residual's size */
};

/* Appends rows. Their values lie `stride` apart in each column. A NULL column holds only 1. */
void residuals_add(struct residuals *residuals, const double *const columns[ROW_VALUES],
                   size_t count, size_t stride);

/* Keeps only the moments of each whole block of rows. The blocks have a fixed size and count from
 * the first row, so no figure depends on when this is called. */
void residuals_drop_rows(struct residuals *residuals);

/* Sorts the kept rows by one series: RESIDUAL for the median, the other two for the rank
 * correlation. */
void residuals_rank(struct residuals *residuals, int series);

/* A figure that is undefined is NaN. */
struct regression {
    struct moments moments;
    double n, mse, rmse, mae, r2, explained_variance, bias, max_error, mape, pearson, baseline_rmse;
    double rmsle, poisson_deviance;    /* if the residuals have `logs` */
    double wape, pinball;              /* if they have `extras`, as for the intervals */
    double intervals, coverage, width; /* of the rows that have one; it includes its ends */
    double median_ae, spearman;        /* after residuals_rank, for the series that it was given */
};

/* A new analysis of all rows. `weights` are for those that are kept. */
struct regression *regression_from(const struct residuals *residuals, const double *weights);

#endif
