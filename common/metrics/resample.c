#include "metrics/resample.h"

static size_t unit_at(const struct units *units, size_t place)
{
    return units->order ? units->order[place] : place;
}

static double rows_in(const struct units *units, size_t unit)
{
    return units->weights ? units->weights[unit] : 1;
}

/* Rows are picked one by one. Larger units get their shares as a chain of binomials, whose cost
 * does not grow with the rows. */
static void draw(const struct units *units, size_t first, size_t end, struct random *random,
                 double *weights)
{
    double rows = 0;
    for (size_t i = first; i < end; i++)
        rows += rows_in(units, unit_at(units, i));
    if (rows == (double)(end - first)) {
        for (size_t i = first; i < end; i++)
            weights[unit_at(units, first + random_below(random, end - first))]++;
        return;
    }
    double left = rows;
    for (size_t i = first; i < end; i++) {
        size_t unit = unit_at(units, i);
        weights[unit] =
            i + 1 < end ? random_binomial(random, left, rows_in(units, unit) / rows) : left;
        left -= weights[unit];
        rows -= rows_in(units, unit);
    }
}

void resample(const struct units *units, struct random *random, double *weights)
{
    memset(weights, 0, units->count * sizeof *weights);
    for (size_t first = 0, end; first < units->count; first = end) {
        for (end = units->strata ? first + 1 : units->count; end < units->count; end++)
            if (units->strata[unit_at(units, end)] != units->strata[unit_at(units, first)])
                break;
        draw(units, first, end, random, weights);
    }
}
