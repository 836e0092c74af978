#include "metrics/regression.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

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

/* Where the weight parts evenly between two rows, it is their mean. */
static double median_error(const struct residuals *residuals, const double *weights, double n)
{
    double below = 0, lower = NAN, half = n / 2, dust = half * 1e-14;
    for (size_t i = 0; i < residuals->count; i++) {
        size_t row = residuals->order[RESIDUAL][i];
        double error = fabs(residuals->values[PREDICTION][row] - residuals->values[TRUTH][row]);
        below += weights[row];
        if (isnan(lower) && below >= half - dust)
            lower = error;
        if (below > half + dust)
            return (lower + error) / 2;
    }
    return lower;
}

static double rank_correlation(const struct residuals *residuals, const double *weights)
{
    struct residuals ranks = {.count = residuals->count};
    for (int s = 0; s < RESIDUAL; s++) {
        const uint32_t *order = residuals->order[s];
        ranks.values[s] = allocate(ranks.count, sizeof(double));
        double below = 0;
        for (size_t i = 0, end = 0; i < ranks.count;) {
            double tied = 0, value = residuals->values[s][order[i]];
            for (; end < ranks.count && residuals->values[s][order[end]] == value; end++)
                tied += weights[order[end]];
            for (; i < end; i++)
                ranks.values[s][order[i]] = below + tied / 2;
            below += tied;
        }
    }
    struct moments moments = residuals_moments(&ranks, weights, ranks.count);
    free(ranks.values[TRUTH]);
    free(ranks.values[PREDICTION]);
    return correlation(&moments);
}

struct regression *regression_from(const struct residuals *residuals, const double *weights)
{
    struct moments m = residuals_moments(residuals, weights, residuals->count);
    struct regression regression = {
        .moments = m,
        .n = m.n,
        .mse = m.squared / m.n,
        .rmse = sqrt(m.squared / m.n),
        .mae = m.absolute / m.n,
        .r2 = 1 - m.squared / spread(&m, TRUTH),
        .explained_variance = 1 - m.spread[RESIDUAL] / spread(&m, TRUTH),
        .bias = residuals->origin[RESIDUAL] + m.mean[RESIDUAL],
        .max_error = m.largest,
        .mape = isfinite(m.relative) ? m.relative / m.n : NAN,
        .pearson = correlation(&m),
        .baseline_rmse = sqrt(m.spread[TRUTH] / m.n),
        .rmsle = isfinite(m.squared_log) ? sqrt(m.squared_log / m.n) : NAN,
        .poisson_deviance = m.deviance / m.n,
        .intervals = m.bounded,
        .coverage = m.covered / m.bounded,
        .width = m.width / m.bounded,
        .median_ae = residuals->order[RESIDUAL] ? median_error(residuals, weights, m.n) : NAN,
        .spearman = residuals->order[TRUTH] ? rank_correlation(residuals, weights) : NAN};
    return duplicate(&regression, 1, sizeof regression);
}
