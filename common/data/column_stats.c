#include "data/column_stats.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"

#include <math.h>

enum { SAMPLE_VALUES = 1 << 20, MAX_SAMPLE = 8192, MIN_SAMPLE = 1024, MIN_SAMPLED = 128 };

/* One row at random from each of equal stretches, so that no period in the rows can bias it. */
struct subset stats_draw_rows(struct subset rows, size_t most)
{
    size_t count = MIN(rows.count, most);
    struct subset sample = {rows.dataset, allocate(count, sizeof *sample.rows), count};
    struct random random = random_start(0, 0);
    for (size_t i = 0; i < count; i++) {
        size_t first = i * rows.count / count, end = (i + 1) * rows.count / count;
        sample.rows[i] = rows.rows[first + random_below(&random, end - first)];
    }
    return sample;
}

struct subset stats_draw_sample(struct subset rows)
{
    size_t affordable = SAMPLE_VALUES / MAX(rows.dataset->inputs.width, 1);
    return stats_draw_rows(rows, MAX(MIN(affordable, MAX_SAMPLE), MIN_SAMPLE));
}

static void accumulate(struct column_stats *stats, double x)
{
    if (isnan(x))
        return;
    stats->count++;
    stats->sum += x - stats->median;
    stats->squares += (x - stats->median) * (x - stats->median);
    stats->low = MIN(stats->low, x);
    stats->high = MAX(stats->high, x);
}

static double quantile(const struct column_stats *stats, double share)
{
    return sort_quantile(stats->sample, stats->sampled, share);
}

/* For a column that is nearly all missing, a reservoir sample of the values that it has. */
static void resample_present(struct subset rows, size_t slot, size_t room,
                             struct column_stats *stats)
{
    struct random random = random_start(0, 0);
    size_t seen = 0;
    for (size_t r = 0; r < rows.count; r++) {
        double x = grid_value(grid_row(&rows.dataset->inputs, rows.rows[r]), slot);
        if (isnan(x))
            continue;
        size_t at = seen < room ? seen : random_below(&random, seen + 1);
        seen++;
        if (at < room)
            stats->sample[at] = x;
    }
    stats->sampled = MIN(seen, room);
}

void stats_of_inputs(struct subset rows, struct subset sample, size_t first, size_t count,
                     struct column_stats *stats)
{
    const struct grid *inputs = &rows.dataset->inputs;
    double *samples = allocate(count * sample.count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        stats[i] = (struct column_stats){.sample = samples + i * sample.count};
    for (size_t r = 0; r < sample.count; r++) {
        struct grid_row row = grid_row(inputs, sample.rows[r]);
        for (size_t i = 0; i < count; i++) {
            double x = stats[i].sample[stats[i].sampled] = grid_value(row, first + i);
            stats[i].sampled += !isnan(x);
        }
    }
    struct strip_sums sums = {.width = count};
    for (size_t i = 0; i < count; i++) {
        if (stats[i].sampled < MIN_SAMPLED && sample.count < rows.count)
            resample_present(rows, first + i, sample.count, &stats[i]);
        sort_doubles(stats[i].sample, stats[i].sampled);
        sums.origin[i] = stats[i].median = stats[i].sampled ? quantile(&stats[i], 0.5) : 0;
    }
    grid_sum_strip(inputs, rows.rows, rows.count, first, &sums);
    for (size_t i = 0; i < count; i++) {
        stats[i].count = sums.count[i];
        stats[i].sum = sums.sum[i];
        stats[i].squares = sums.squares[i];
        stats[i].low = sums.low[i];
        stats[i].high = sums.high[i];
    }
}

struct column_stats stats_of_target(struct subset rows, size_t target)
{
    struct column_stats stats = {.low = INFINITY, .high = -INFINITY};
    for (size_t i = 0; i < rows.count; i++) {
        double value = subset_target(rows, i, target);
        stats.median = stats.count > 0 ? stats.median : value;
        accumulate(&stats, value);
    }
    return stats;
}

double stats_mean(const struct column_stats *stats)
{
    return stats->median + stats->sum / stats->count;
}

static double half_range(const struct column_stats *stats)
{
    return stats->high / 2 - stats->low / 2;
}

double stats_deviation(const struct column_stats *stats)
{
    double offset = stats->sum / stats->count;
    double variance = stats->squares / stats->count - offset * offset;
    return variance > 0 && isfinite(variance) ? sqrt(variance) : half_range(stats);
}

double stats_robust_spread(const struct column_stats *stats)
{
    double spread = quantile(stats, 0.75) - quantile(stats, 0.25), sum = 0, others = 0;
    if (spread > 0)
        return spread;
    for (size_t i = 0; i < stats->sampled; i++) {
        sum += fabs(stats->sample[i] - stats->median);
        others += stats->sample[i] != stats->median;
    }
    return others > 0 ? sum / others / 2 : half_range(stats);
}
