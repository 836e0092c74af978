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

static struct moments fold(const struct residuals *residuals, const double *weights)
{
    struct moments all = residuals->folded;
    for (size_t at = 0; at < residuals->count; at += BLOCK)
        all = merge(all, measure(residuals->rows + at, weights + at,
                                 MIN(BLOCK, residuals->count - at), residuals->origin));
    return all;
}

/* Out of line, so that adding a row stays a few instructions. */
__attribute__((noinline)) static void make_room(struct residuals *residuals, const double row[2],
                                                bool keep)
{
    for (int s = 0; s < SERIES && !residuals->capacity; s++)
        residuals->origin[s] = series(row, s);
    if (residuals->count == BLOCK && !keep) {
        residuals->folded = fold(residuals, residuals->weights);
        residuals->count = 0;
        return;
    }
    size_t capacity = residuals->capacity = MAX(2 * residuals->capacity, 4);
    residuals->rows = resize(residuals->rows, capacity, sizeof *residuals->rows);
    residuals->weights = resize(residuals->weights, capacity, sizeof *residuals->weights);
}

void residuals_add(struct residuals *residuals, double truth, double prediction, double weight,
                   bool keep)
{
    if (residuals->count == residuals->capacity)
        make_room(residuals, (double[]){truth, prediction}, keep);
    size_t at = residuals->count++;
    residuals->rows[at][TRUTH] = truth;
    residuals->rows[at][PREDICTION] = prediction;
    residuals->weights[at] = weight;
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

struct fit *fit_from(const struct residuals *residuals, const double *weights)
{
    struct fit fit = {fold(residuals, weights), residuals, weights};
    return duplicate(&fit, 1, sizeof fit);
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

double fit_n(const struct fit *fit)
{
    return fit->moments.n;
}

double fit_mse(const struct fit *fit)
{
    return fit->moments.squared / fit->moments.n;
}

double fit_rmse(const struct fit *fit)
{
    return sqrt(fit_mse(fit));
}

double fit_mae(const struct fit *fit)
{
    return fit->moments.absolute / fit->moments.n;
}

double fit_r2(const struct fit *fit)
{
    return 1 - fit->moments.squared / spread(&fit->moments, TRUTH);
}

double fit_explained_variance(const struct fit *fit)
{
    return 1 - fit->moments.spread[RESIDUAL] / spread(&fit->moments, TRUTH);
}

double fit_bias(const struct fit *fit)
{
    return fit->residuals->origin[RESIDUAL] + fit->moments.mean[RESIDUAL];
}

double fit_max_error(const struct fit *fit)
{
    return fit->moments.largest;
}

double fit_mape(const struct fit *fit)
{
    return isfinite(fit->moments.relative) ? fit->moments.relative / fit->moments.n : NAN;
}

double fit_pearson(const struct fit *fit)
{
    return correlation(&fit->moments);
}

double fit_baseline_rmse(const struct fit *fit)
{
    return sqrt(fit->moments.spread[TRUTH] / fit->moments.n);
}

/* Where the weight parts evenly between two rows, it is their mean. */
double fit_median_ae(const struct fit *fit)
{
    const struct residuals *residuals = fit->residuals;
    double below = 0, lower = NAN, half = fit->moments.n / 2, dust = half * 1e-14;
    for (size_t i = 0; i < residuals->count; i++) {
        size_t row = residuals->order[RESIDUAL][i];
        double error = fabs(series(residuals->rows[row], RESIDUAL));
        below += fit->weights[row];
        if (isnan(lower) && below >= half - dust)
            lower = error;
        if (below > half + dust)
            return (lower + error) / 2;
    }
    return lower;
}

double fit_spearman(const struct fit *fit)
{
    const struct residuals *residuals = fit->residuals;
    struct residuals ranks = {.count = residuals->count};
    ranks.rows = allocate(ranks.count, sizeof *ranks.rows);
    for (int s = 0; s < RESIDUAL; s++) {
        const uint32_t *order = residuals->order[s];
        double below = 0;
        for (size_t i = 0, end = 0; i < ranks.count;) {
            double tied = 0, value = residuals->rows[order[i]][s];
            for (; end < ranks.count && residuals->rows[order[end]][s] == value; end++)
                tied += fit->weights[order[end]];
            for (; i < end; i++)
                ranks.rows[order[i]][s] = below + tied / 2;
            below += tied;
        }
    }
    struct moments moments = fold(&ranks, fit->weights);
    free(ranks.rows);
    return correlation(&moments);
}
