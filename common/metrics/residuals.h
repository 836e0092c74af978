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

/* Unless they are kept, the rows are dropped whenever a block is full. */
void residuals_add(struct residuals *residuals, double truth, double prediction, double weight,
                   bool keep);

/* Readies kept rows for the median and the rank correlation. */
void residuals_rank(struct residuals *residuals);

struct fit {
    struct moments moments;
    const struct residuals *residuals;
    const double *weights;
};

/* A new fit of all rows; `weights` are for those that are kept. */
struct fit *fit_from(const struct residuals *residuals, const double *weights);

double fit_n(const struct fit *fit);
double fit_mse(const struct fit *fit);
double fit_rmse(const struct fit *fit);
double fit_mae(const struct fit *fit);
double fit_r2(const struct fit *fit);
double fit_explained_variance(const struct fit *fit);
double fit_bias(const struct fit *fit);
double fit_max_error(const struct fit *fit);
double fit_mape(const struct fit *fit);
double fit_pearson(const struct fit *fit);
double fit_baseline_rmse(const struct fit *fit);
double fit_median_ae(const struct fit *fit);
double fit_spearman(const struct fit *fit);

#endif
