#include "metrics/regression.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 256 };

/* Of at most BLOCK rows. The last few are padded with rows of weight 0. */
static struct moments measure(const struct residuals *residuals, const double *weights,
                              size_t first, size_t count)
{
    const double *from[] = {residuals->values[TRUTH] + first, residuals->values[PREDICTION] + first,
                            weights + first};
    double padded[COUNT(from)][BLOCK];
    for (size_t i = 0; i < COUNT(from) && count % MOMENTS_PAD; i++) {
        for (size_t row = count; row % MOMENTS_PAD; row++)
            padded[i][row] = i < RESIDUAL ? *from[i] : 0;
        from[i] = memcpy(padded[i], from[i], count * sizeof **from);
    }
    struct moment_rows rows = {.truth = from[0],
                               .prediction = from[1],
                               .weights = from[2],
                               .count = round_up(count, MOMENTS_PAD)};
    if (!residuals->weighted && rows.weights == residuals->values[ROW_WEIGHT] + first)
        rows.weights = NULL;
    return moment_kernels()->measure(rows, residuals->origin);
}

static double poisson_deviance(double truth, double mean)
{
    if (truth < 0 || mean <= 0)
        return NAN;
    return 2 * ((truth > 0 ? truth * log(truth / mean) : 0) - truth + mean);
}

static void measure_extras(struct moments *m, const struct residuals *residuals, size_t row,
                           double weight)
{
    double truth = residuals->values[TRUTH][row], prediction = residuals->values[PREDICTION][row];
    if (residuals->logs) {
        double error = log1p(prediction) - log1p(truth);
        m->squared_log += weight * error * error;
        m->deviance += weight * poisson_deviance(truth, prediction);
    }
    m->absolute_truth += weight * fabs(truth);
    m->pinball += weight * residuals->values[ROW_PINBALL][row];
    double low = residuals->values[ROW_LOW][row], high = residuals->values[ROW_HIGH][row];
    if (isnan(low) || isnan(high))
        return;
    m->bounded += weight;
    m->covered += low <= truth && truth <= high ? weight : 0;
    m->width += weight * (high - low);
    m->reversed += high < low ? weight : 0;
}

/* The pairwise update of Chan, Golub and LeVeque. Only `a` may have the sums of measure_extras. */
static struct moments merge(struct moments a, struct moments b)
{
    if (a.n == 0 || b.n == 0)
        return a.n == 0 ? b : a;
    double share = b.n / (a.n + b.n), gap[SERIES];
    for (int s = 0; s < SERIES; s++) {
        gap[s] = b.mean[s] - a.mean[s];
        a.mean[s] += gap[s] * share;
        a.spread[s] += b.spread[s] + gap[s] * gap[s] * a.n * share;
    }
    for (int s = 0; s < RESIDUAL; s++) {
        a.low[s] = MIN(a.low[s], b.low[s]);
        a.high[s] = MAX(a.high[s], b.high[s]);
    }
    a.comoment += b.comoment + gap[TRUTH] * gap[PREDICTION] * a.n * share;
    a.squared += b.squared;
    a.absolute += b.absolute;
    a.relative += b.relative;
    a.largest = MAX(a.largest, b.largest);
    a.n += b.n;
    return a;
}

/* Of the dropped rows, and the first `count` kept rows with these weights. */
static struct moments residuals_moments(const struct residuals *residuals, const double *weights,
                                        size_t count)
{
    struct moments all = residuals->folded;
    for (size_t at = 0; at < count; at += BLOCK) {
        size_t rows = MIN(BLOCK, count - at);
        all = merge(all, measure(residuals, weights, at, rows));
        for (size_t row = at; row < at + rows && residuals->extras; row++)
            if (weights[row] > 0)
                measure_extras(&all, residuals, row, weights[row]);
    }
    return all;
}

void residuals_add(struct residuals *residuals, const double *const columns[ROW_VALUES],
                   size_t count, size_t stride)
{
    size_t start = residuals->count;
    double truth = *columns[TRUTH], prediction = *columns[PREDICTION];
    if (!start && residuals->folded.n == 0)
        memcpy(residuals->origin, (double[]){truth, prediction, prediction - truth},
               sizeof residuals->origin);
    residuals->count += count;
    residuals->weighted |= columns[ROW_WEIGHT] != NULL;
    bool full = residuals->count > residuals->capacity;
    if (full)
        residuals->capacity = MAX(2 * residuals->capacity, residuals->count);
    for (size_t column = 0; column < (residuals->extras ? ROW_VALUES : ROW_LOW); column++) {
        if (full)
            residuals->values[column] =
                resize(residuals->values[column], residuals->capacity, sizeof(double));
        double *to = residuals->values[column] + start, one = 1;
        const double *from = columns[column] ? columns[column] : &one;
#pragma GCC unroll 4
        for (size_t i = 0, step = columns[column] ? stride : 0; i < count; i++, from += step)
            memcpy(to + i, from, sizeof *to);
    }
}

void residuals_drop_rows(struct residuals *residuals)
{
    size_t rest = residuals->count % BLOCK, whole = residuals->count - rest;
    if (!whole)
        return;
    residuals->folded = residuals_moments(residuals, residuals->values[ROW_WEIGHT], whole);
    residuals->count = rest;
    for (size_t i = 0; i < ROW_VALUES && residuals->values[i]; i++)
        memcpy(residuals->values[i], residuals->values[i] + whole, rest * sizeof(double));
}

void residuals_rank(struct residuals *residuals, int series)
{
    double *const *values = residuals->values;
    uint64_t *keys = allocate(residuals->count, sizeof *keys);
    for (size_t i = 0; i < residuals->count; i++)
        keys[i] = sort_key(series == RESIDUAL ? fabs(values[PREDICTION][i] - values[TRUTH][i])
                                              : values[series][i]);
    residuals->order[series] = sort_order(keys, residuals->count);
    free(keys);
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
        .wape = m.absolute_truth > 0 ? m.absolute / m.absolute_truth : NAN,
        .pinball = m.pinball / m.n,
        .intervals = m.bounded,
        .coverage = m.covered / m.bounded,
        .width = m.width / m.bounded,
        .median_ae = residuals->order[RESIDUAL] ? median_error(residuals, weights, m.n) : NAN,
        .spearman = residuals->order[TRUTH] ? rank_correlation(residuals, weights) : NAN};
    return duplicate(&regression, 1, sizeof regression);
}
