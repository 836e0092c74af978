#include "metrics/regression.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 256 };

static double value_at(const struct residuals *residuals, int series, size_t row)
{
    double *const *values = residuals->values;
    return series == RESIDUAL ? values[PREDICTION][row] - values[TRUTH][row] : values[series][row];
}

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
    return moment_kernels()->measure(rows, residuals->origin);
}

static void measure_extras(struct moments *m, const struct residuals *residuals,
                           const double *weights, size_t first, size_t end)
{
    for (size_t i = first; i < end && residuals->logs; i++) {
        double error = log1p(residuals->values[PREDICTION][i]) - log1p(residuals->values[TRUTH][i]);
        m->squared_log += weights[i] > 0 ? weights[i] * error * error : 0;
    }
    for (size_t i = first; i < end && residuals->bounded; i++) {
        double truth = residuals->values[TRUTH][i], low = residuals->bounds[i][0],
               high = residuals->bounds[i][1];
        m->covered += low <= truth && truth <= high ? weights[i] : 0;
        m->width += weights[i] > 0 ? weights[i] * (high - low) : 0;
        m->reversed += high < low ? weights[i] : 0;
    }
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
    a.squared_log += b.squared_log;
    a.covered += b.covered;
    a.width += b.width;
    a.reversed += b.reversed;
    a.n += b.n;
    return a;
}

/* The moments of the dropped rows and the first `count` others. */
static struct moments fold(const struct residuals *residuals, const double *weights, size_t count)
{
    struct moments all = residuals->folded;
    for (size_t at = 0; at < count; at += BLOCK) {
        size_t rows = MIN(BLOCK, count - at);
        struct moments block = measure(residuals, weights, at, rows);
        measure_extras(&block, residuals, weights, at, at + rows);
        all = merge(all, block);
    }
    return all;
}

/* Makes room for rows that start with this one, and returns their place. */
static size_t extend(struct residuals *residuals, size_t count, double truth, double prediction)
{
    size_t start = residuals->count;
    if (!start && residuals->folded.n == 0)
        memcpy(residuals->origin, (double[]){truth, prediction, prediction - truth},
               sizeof residuals->origin);
    residuals->count += count;
    if (residuals->count > residuals->capacity) {
        size_t capacity = residuals->capacity = MAX(2 * residuals->capacity, residuals->count);
        for (int s = 0; s < RESIDUAL; s++)
            residuals->values[s] = resize(residuals->values[s], capacity, sizeof(double));
        residuals->weights = resize(residuals->weights, capacity, sizeof *residuals->weights);
        if (residuals->bounded)
            residuals->bounds = resize(residuals->bounds, capacity, sizeof *residuals->bounds);
    }
    return start;
}

void residuals_add(struct residuals *residuals, const double *truth, const double *prediction,
                   const double *weights, size_t count, size_t stride)
{
    size_t start = extend(residuals, count, *truth, *prediction);
    for (size_t i = 0; i < count; i++) {
        residuals->values[TRUTH][start + i] = truth[i * stride];
        residuals->values[PREDICTION][start + i] = prediction[i * stride];
        residuals->weights[start + i] = weights ? weights[i * stride] : 1;
    }
    for (size_t i = 0; i < count && residuals->bounded; i++)
        memcpy(residuals->bounds[start + i], prediction + i * stride + 1,
               sizeof *residuals->bounds);
}

void residuals_merge(struct residuals *into, const struct residuals *from)
{
    into->bounded = from->bounded;
    into->logs = from->logs;
    size_t start = extend(into, from->count, *from->values[TRUTH], *from->values[PREDICTION]);
    for (int s = 0; s < RESIDUAL; s++)
        memcpy(into->values[s] + start, from->values[s], from->count * sizeof(double));
    memcpy(into->weights + start, from->weights, from->count * sizeof *from->weights);
    if (from->bounded)
        memcpy(into->bounds + start, from->bounds, from->count * sizeof *from->bounds);
}

void residuals_drop_rows(struct residuals *residuals)
{
    size_t rest = residuals->count % BLOCK, whole = residuals->count - rest;
    if (!whole)
        return;
    residuals->folded = fold(residuals, residuals->weights, whole);
    residuals->count = rest;
    for (int s = 0; s < RESIDUAL; s++)
        memcpy(residuals->values[s], residuals->values[s] + whole, rest * sizeof(double));
    memcpy(residuals->weights, residuals->weights + whole, rest * sizeof *residuals->weights);
    if (residuals->bounded)
        memcpy(residuals->bounds, residuals->bounds + whole, rest * sizeof *residuals->bounds);
}

void residuals_rank(struct residuals *residuals)
{
    uint64_t *keys = allocate(residuals->count, sizeof *keys);
    for (int s = 0; s < SERIES; s++) {
        for (size_t i = 0; i < residuals->count; i++) {
            double value = value_at(residuals, s, i);
            keys[i] = sort_key(s == RESIDUAL ? fabs(value) : value);
        }
        residuals->order[s] = sort_order(keys, residuals->count);
    }
    free(keys);
}

struct moments residuals_moments(const struct residuals *residuals, const double *weights)
{
    return fold(residuals, weights, residuals->count);
}
