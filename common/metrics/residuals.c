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

static void measure_extras(struct moments *m, const struct residuals *residuals,
                           const double *weights, size_t first, size_t end)
{
    for (size_t i = first; i < end && residuals->logs; i++) {
        double error = log1p(residuals->rows[i][PREDICTION]) - log1p(residuals->rows[i][TRUTH]);
        m->squared_log += weights[i] > 0 ? weights[i] * error * error : 0;
    }
    for (size_t i = first; i < end && residuals->bounded; i++) {
        double truth = residuals->rows[i][TRUTH], low = residuals->bounds[i][0],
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
        struct moments block = measure(residuals->rows + at, weights + at, rows, residuals->origin);
        measure_extras(&block, residuals, weights, at, at + rows);
        all = merge(all, block);
    }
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
        if (residuals->bounded)
            residuals->bounds = resize(residuals->bounds, capacity, sizeof *residuals->bounds);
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
    for (size_t i = 0; i < count && residuals->bounded; i++)
        memcpy(residuals->bounds[start + i], prediction + i * stride + 1,
               sizeof *residuals->bounds);
}

void residuals_merge(struct residuals *into, struct residuals *from)
{
    if (!from->count)
        return;
    into->bounded = from->bounded;
    into->logs = from->logs;
    size_t start = extend(into, from->count, from->rows[0]);
    memcpy(into->rows + start, from->rows, from->count * sizeof *from->rows);
    memcpy(into->weights + start, from->weights, from->count * sizeof *from->weights);
    if (from->bounded)
        memcpy(into->bounds + start, from->bounds, from->count * sizeof *from->bounds);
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
    if (residuals->bounded)
        memcpy(residuals->bounds, residuals->bounds + whole, rest * sizeof *residuals->bounds);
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

struct moments residuals_moments(const struct residuals *residuals, const double *weights)
{
    return fold(residuals, weights, residuals->count);
}
