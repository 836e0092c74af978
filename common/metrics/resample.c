#include "metrics/resample.h"

#include "base/memory.h"

#include <stdlib.h>

static size_t item_at(const struct population *population, size_t place)
{
    return population->order ? population->order[place] : place;
}

static double rows_in(const struct population *population, size_t item)
{
    return population->weights ? population->weights[item] : 1;
}

/* Rows are picked one by one. Larger items get their shares as a chain of binomials, whose cost
 * does not grow with the rows. */
static void draw(const struct population *population, size_t first, size_t end,
                 struct random *random, double *weights)
{
    double rows = 0;
    for (size_t i = first; i < end; i++)
        rows += rows_in(population, item_at(population, i));
    if (rows == (double)(end - first)) {
        for (size_t i = first; i < end; i++)
            weights[item_at(population, first + random_below(random, end - first))]++;
        return;
    }
    double left = rows;
    for (size_t i = first; i < end; i++) {
        size_t item = item_at(population, i);
        weights[item] =
            i + 1 < end ? random_binomial(random, left, rows_in(population, item) / rows) : left;
        left -= weights[item];
        rows -= rows_in(population, item);
    }
}

void resample(const struct population *population, struct random *random, double *weights)
{
    for (size_t first = 0, end; first < population->count; first = end) {
        for (end = population->strata ? first + 1 : population->count; end < population->count;
             end++)
            if (population->strata[item_at(population, end)] !=
                population->strata[item_at(population, first)])
                break;
        draw(population, first, end, random, weights);
    }
}

void resample_units(const struct units *units, struct random *random, double *weights)
{
    double *draws = allocate(units->count, sizeof *draws);
    resample(&(struct population){.count = units->count}, random, draws);
    const struct share *shares = units->shares;
    for (size_t unit = 0, first = 0; unit < units->count; first = units->ends[unit++]) {
        double times = draws[unit];
        for (size_t i = first, end = times > 0 ? units->ends[unit] : first; i < end; i++)
            weights[shares[i].item] += times * shares[i].weight;
    }
    free(draws);
}

double *resample_units_together(const struct units *units, size_t items, uint64_t seed,
                                size_t first)
{
    if ((units->count + items) * SHARE_LANES > 2 * units->ends[units->count - 1])
        return NULL;
    const struct share_kernels *kernels = share_kernels();
    double *times = allocate(units->count, SHARE_LANES * sizeof *times);
    double *sums = allocate_aligned(items, SHARE_LANES * sizeof *sums);
    for (size_t lane = 0; lane < SHARE_LANES; lane++) {
        struct random random = random_start(seed, first + lane);
        for (size_t i = 0; i < units->count; i++)
            times[random_below(&random, units->count) * SHARE_LANES + lane]++;
    }
    for (size_t unit = 0, at = 0; unit < units->count; at = units->ends[unit++])
        kernels->add_shares(units->shares + at, units->ends[unit] - at, times + unit * SHARE_LANES,
                            sums);
    free(times);
    return sums;
}
