#include "metrics/residuals.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 256 };

static double series(const double row[2], int which)
{
    return which == RESIDUAL ? row[PREDICTION] - row[TRUTH] : row[which];
}

/* The truth and the prediction, worked on together. */
typedef double pair __attribute__((vector_size(16)));

/* Two passes: the means, and then the deviations from them. */
static struct moments measure(double (*rows)[2], const double *weights, size_t count,
                              const double origin[SERIES])
{
    struct moments m = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    pair start = {origin[TRUTH], origin[PREDICTION]}, mean = {0}, spread = {0};
    for (size_t i = 0; i < count; i++) {
        double weight = weights[i], error = series(rows[i], RESIDUAL), size = weight * fabs(error);
        if (!(weight > 0))
            continue;
        m.n += weight;
        m.squared += size * fabs(error);
        m.absolute += size;
        m.relative += size / fabs(rows[i][TRUTH]);
        m.largest = MAX(m.largest, fabs(error));
        m.mean[RESIDUAL] += weight * (error - origin[RESIDUAL]);
        mean += weight * ((pair){rows[i][TRUTH], rows[i][PREDICTION]} - start);
#pragma GCC unroll 2
        for (int s = 0; s < RESIDUAL; s++) {
            m.low[s] = MIN(m.low[s], rows[i][s]);
            m.high[s] = MAX(m.high[s], rows[i][s]);
        }
    }
    mean /= m.n;
    m.mean[RESIDUAL] /= m.n;
    for (size_t i = 0; i < count; i++) {
        pair deviation = (pair){rows[i][TRUTH], rows[i][PREDICTION]} - start - mean;
        pair weighted = weights[i] * deviation;
        double error = series(rows[i], RESIDUAL) - origin[RESIDUAL] - m.mean[RESIDUAL];
        spread += weighted * deviation;
        m.spread[RESIDUAL] += weights[i] * error * error;
        m.comoment += weighted[TRUTH] * deviation[PREDICTION];
    }
    for (int s = 0; s < RESIDUAL; s++) {
        m.mean[s] = mean[s];
        m.spread[s] = spread[s];
    }
    return m;
}

/* By the pairwise update of Chan, Golub and LeVeque. */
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

/* The moments of the dropped rows and the first `count` others. */
static struct moments fold(const struct residuals *residuals, const double *weights, size_t count)
{
    struct moments all = residuals->folded;
    for (size_t at = 0; at < count; at += BLOCK)
        all = merge(all, measure(residuals->rows + at, weights + at, MIN(BLOCK, count - at),
                                 residuals->origin));
    return all;
}

/* Makes room for rows that start with `first`, and returns their place. */
static size_t extend(struct residuals *residuals, size_t count, const double first[2])
{
    size_t start = residuals->count;
    for (int s = 0; s < SERIES && !start && residuals->folded.n == 0; s++)
        residuals->origin[s] = series(first, s);
    residuals->count += count;
    if (residuals->count > residuals->capacity) {
        size_t capacity = residuals->capacity = MAX(2 * residuals->capacity, residuals->count);
        residuals->rows = resize(residuals->rows, capacity, sizeof *residuals->rows);
        residuals->weights = resize(residuals->weights, capacity, sizeof *residuals->weights);
    }
    return start;
}

void residuals_add(struct residuals *residuals, const double *truth, const double *prediction,
                   const double *weights, size_t count, size_t stride)
{
    size_t start = extend(residuals, count, (double[]){*truth, *prediction});
    for (size_t i = 0; i < count; i++) {
        residuals->rows[start + i][TRUTH] = truth[i * stride];
        residuals->rows[start + i][PREDICTION] = prediction[i * stride];
        residuals->weights[start + i] = weights ? weights[i * stride] : 1;
    }
}

void residuals_merge(struct residuals *into, struct residuals *from)
{
    if (!from->count)
        return;
    size_t start = extend(into, from->count, from->rows[0]);
    memcpy(into->rows + start, from->rows, from->count * sizeof *from->rows);
    memcpy(into->weights + start, from->weights, from->count * sizeof *from->weights);
    from->count = 0;
}

void residuals_drop_rows(struct residuals *residuals)
{
    size_t rest = residuals->count % BLOCK, whole = residuals->count - rest;
    if (!whole)
        return;
    residuals->folded = fold(residuals, residuals->weights, whole);
    residuals->count = rest;
    memcpy(residuals->rows, residuals->rows + whole, rest * sizeof *residuals->rows);
    memcpy(residuals->weights, residuals->weights + whole, rest * sizeof *residuals->weights);
}

void residuals_rank(struct residuals *residuals)
{
    uint64_t *keys = allocate(residuals->count, sizeof *keys);
    for (int s = 0; s < SERIES; s++) {
        for (size_t i = 0; i < residuals->count; i++) {
            double value = series(residuals->rows[i], s);
            keys[i] = sort_key(s == RESIDUAL ? fabs(value) : value);
        }
        residuals->order[s] = sort_order(keys, residuals->count);
    }
    free(keys);
}

struct regression *regression_from(const struct residuals *residuals, const double *weights)
{
    struct regression regression = {fold(residuals, weights, residuals->count), residuals, weights};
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

/* Where the weight parts evenly between two rows, it is their mean. */
double regression_median_ae(const struct regression *regression)
{
    const struct residuals *residuals = regression->residuals;
    double below = 0, lower = NAN, half = regression->moments.n / 2, dust = half * 1e-14;
    for (size_t i = 0; i < residuals->count; i++) {
        size_t row = residuals->order[RESIDUAL][i];
        double error = fabs(series(residuals->rows[row], RESIDUAL));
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
    ranks.rows = allocate(ranks.count, sizeof *ranks.rows);
    for (int s = 0; s < RESIDUAL; s++) {
        const uint32_t *order = residuals->order[s];
        double below = 0;
        for (size_t i = 0, end = 0; i < ranks.count;) {
            double tied = 0, value = residuals->rows[order[i]][s];
            for (; end < ranks.count && residuals->rows[order[end]][s] == value; end++)
                tied += regression->weights[order[end]];
            for (; i < end; i++)
                ranks.rows[order[i]][s] = below + tied / 2;
            below += tied;
        }
    }
    struct moments moments = fold(&ranks, regression->weights, ranks.count);
    free(ranks.rows);
    return correlation(&moments);
}
