#include "metrics/regression.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

struct regression *regression_from(const struct residuals *residuals, const double *weights)
{
    struct regression regression = {residuals_moments(residuals, weights), residuals, weights};
    return duplicate(&regression, 1, sizeof regression);
}

/* NaN for a constant series. */
static double spread(const struct moments *moments, int which)
{
    return moments->low[which] < moments->high[which] ? moments->spread[which] : NAN;
}

static double correlation(const struct moments *moments)
{
    double r = moments->comoment / sqrt(spread(moments, TRUTH)) / sqrt(spread(moments, PREDICTION));
    return fabs(r) > 1 ? copysign(1, r) : r;
}

double regression_n(const struct regression *regression)
{
    return regression->moments.n;
}

double regression_mse(const struct regression *regression)
{
    return regression->moments.squared / regression->moments.n;
}

double regression_rmse(const struct regression *regression)
{
    return sqrt(regression_mse(regression));
}

double regression_mae(const struct regression *regression)
{
    return regression->moments.absolute / regression->moments.n;
}

double regression_r2(const struct regression *regression)
{
    return 1 - regression->moments.squared / spread(&regression->moments, TRUTH);
}

double regression_explained_variance(const struct regression *regression)
{
    return 1 - regression->moments.spread[RESIDUAL] / spread(&regression->moments, TRUTH);
}

double regression_bias(const struct regression *regression)
{
    return regression->residuals->origin[RESIDUAL] + regression->moments.mean[RESIDUAL];
}

double regression_max_error(const struct regression *regression)
{
    return regression->moments.largest;
}

double regression_mape(const struct regression *regression)
{
    return isfinite(regression->moments.relative)
               ? regression->moments.relative / regression->moments.n
               : NAN;
}

double regression_pearson(const struct regression *regression)
{
    return correlation(&regression->moments);
}

double regression_baseline_rmse(const struct regression *regression)
{
    return sqrt(regression->moments.spread[TRUTH] / regression->moments.n);
}

double regression_rmsle(const struct regression *regression)
{
    const struct moments *moments = &regression->moments;
    return isfinite(moments->squared_log) ? sqrt(moments->squared_log / moments->n) : NAN;
}

double regression_poisson_deviance(const struct regression *regression)
{
    return regression->moments.deviance / regression->moments.n;
}

double regression_intervals(const struct regression *regression)
{
    return regression->moments.bounded;
}

double regression_coverage(const struct regression *regression)
{
    return regression->moments.covered / regression->moments.bounded;
}

double regression_width(const struct regression *regression)
{
    return regression->moments.width / regression->moments.bounded;
}

/* Where the weight parts evenly between two rows, it is their mean. */
double regression_median_ae(const struct regression *regression)
{
    const struct residuals *residuals = regression->residuals;
    double below = 0, lower = NAN, half = regression->moments.n / 2, dust = half * 1e-14;
    for (size_t i = 0; i < residuals->count; i++) {
        size_t row = residuals->order[RESIDUAL][i];
        double error = fabs(residuals->values[PREDICTION][row] - residuals->values[TRUTH][row]);
        below += regression->weights[row];
        if (isnan(lower) && below >= half - dust)
            lower = error;
        if (below > half + dust)
            return (lower + error) / 2;
    }
    return lower;
}

double regression_spearman(const struct regression *regression)
{
    const struct residuals *residuals = regression->residuals;
    struct residuals ranks = {.count = residuals->count};
    for (int s = 0; s < RESIDUAL; s++) {
        const uint32_t *order = residuals->order[s];
        ranks.values[s] = allocate(ranks.count, sizeof(double));
        double below = 0;
        for (size_t i = 0, end = 0; i < ranks.count;) {
            double tied = 0, value = residuals->values[s][order[i]];
            for (; end < ranks.count && residuals->values[s][order[end]] == value; end++)
                tied += regression->weights[order[end]];
            for (; i < end; i++)
                ranks.values[s][order[i]] = below + tied / 2;
            below += tied;
        }
    }
    struct moments moments = residuals_moments(&ranks, regression->weights);
    free(ranks.values[TRUTH]);
    free(ranks.values[PREDICTION]);
    return correlation(&moments);
}
