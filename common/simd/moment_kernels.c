#include "simd/moments.h"

#include "base/memory.h"
#include "simd/vector.h"

struct totals {
    doubles n, squared, absolute, relative, largest;
    doubles sum[SERIES], low[2], high[2];
};

struct deviations {
    doubles spread[SERIES], comoment;
};

static ALWAYS_INLINE doubles load_weights(struct moment_rows rows, size_t i)
{
    return rows.weights ? load_doubles(rows.weights + i) : 1 - (doubles){0};
}

/* A row of weight 0 leaves no trace, whatever its values. */
static ALWAYS_INLINE struct totals add_rows(struct moment_rows rows, size_t first,
                                            const double origin[SERIES])
{
    const doubles zero = {0}, infinity = INFINITY - zero;
    struct totals t = {.low = {infinity, infinity}, .high = {-infinity, -infinity}};
    for (size_t i = first; i < rows.count; i += MOMENTS_PAD) {
        doubles weight = load_weights(rows, i);
        doubles x[SERIES] = {load_doubles(rows.truth + i), load_doubles(rows.prediction + i)};
        words counts = (words)(weight > 0);
        x[RESIDUAL] = choose_doubles(counts, x[PREDICTION] - x[TRUTH], zero);
        doubles error = size_of(x[RESIDUAL]), weighted = weight * error;
        t.n += weight;
        t.squared += weighted * error;
        t.absolute += weighted;
        t.relative += choose_doubles(counts, weighted / size_of(x[TRUTH]), zero);
        t.largest = greatest(error, t.largest);
        UNROLLED
        for (int s = 0; s < SERIES; s++)
            t.sum[s] += weight * (x[s] - origin[s]);
        UNROLLED
        for (int s = 0; s < RESIDUAL; s++) {
            t.low[s] = least(choose_doubles(counts, x[s], infinity), t.low[s]);
            t.high[s] = greatest(choose_doubles(counts, x[s], -infinity), t.high[s]);
        }
    }
    return t;
}

static ALWAYS_INLINE struct deviations add_deviations(struct moment_rows rows, size_t first,
                                                      const double origin[SERIES],
                                                      const double mean[SERIES])
{
    struct deviations d = {0};
    for (size_t i = first; i < rows.count; i += MOMENTS_PAD) {
        doubles weight = load_weights(rows, i);
        doubles x[SERIES] = {load_doubles(rows.truth + i), load_doubles(rows.prediction + i)};
        x[RESIDUAL] = x[PREDICTION] - x[TRUTH];
        UNROLLED
        for (int s = 0; s < SERIES; s++) {
            x[s] = x[s] - origin[s] - mean[s];
            d.spread[s] += weight * x[s] * x[s];
        }
        d.comoment += weight * x[TRUTH] * x[PREDICTION];
    }
    return d;
}

static void join_totals(struct moments *m, const struct totals *t, size_t lane)
{
    m->n += t->n[lane];
    m->squared += t->squared[lane];
    m->absolute += t->absolute[lane];
    m->relative += t->relative[lane];
    m->largest = MAX(m->largest, t->largest[lane]);
    for (int s = 0; s < SERIES; s++)
        m->mean[s] += t->sum[s][lane];
    for (int s = 0; s < RESIDUAL; s++) {
        m->low[s] = MIN(m->low[s], t->low[s][lane]);
        m->high[s] = MAX(m->high[s], t->high[s][lane]);
    }
}

/* Two passes: the means, and then the deviations from them. */
static ALWAYS_INLINE struct moments measure_rows(struct moment_rows rows,
                                                 const double origin[SERIES])
{
    struct moments m = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    for (size_t first = 0; first < MOMENTS_PAD; first += DOUBLE_LANES) {
        struct totals totals = add_rows(rows, first, origin);
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++)
            join_totals(&m, &totals, lane);
    }
    for (int s = 0; s < SERIES; s++)
        m.mean[s] /= m.n;
    for (size_t first = 0; first < MOMENTS_PAD; first += DOUBLE_LANES) {
        struct deviations deviations = add_deviations(rows, first, origin, m.mean);
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
            for (int s = 0; s < SERIES; s++)
                m.spread[s] += deviations.spread[s][lane];
            m.comoment += deviations.comoment[lane];
        }
    }
    return m;
}

/* The first call gets a copy of the loops that has no weights in it. */
static struct moments measure(struct moment_rows rows, const double origin[SERIES])
{
    if (!rows.weights)
        return measure_rows((struct moment_rows){rows.truth, rows.prediction, NULL, rows.count},
                            origin);
    return measure_rows(rows, origin);
}

const struct moment_kernels ISA_TABLE(moment_kernels) = {measure};
