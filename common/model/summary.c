#include "model/summary.h"

#include "base/memory.h"

#include <stdlib.h>

#define MIN_REACH 3   /* from the range to a fence, in ranges */
#define TAIL_REACH 2  /* the same, for each unit of a tail's length */
#define FEW_VALUES 30 /* so few show little of a tail, and double the reach */

/* Room for rounding, as a share of the way from the least value to the median. */
#define NEGATIVE_MARGIN 0.01

#define INNER_REACH 10 /* from a decile to an inner fence, in distances between the deciles */

const double summary_tails[SUMMARY_TAILS] = {0, 0.01, 0.1, 0.25, 0.5};

struct column_summary summary_of_range(double rows, double low, double high)
{
    struct column_summary column = {.rows = rows, .sampled = rows, .range_only = true};
    for (size_t i = 0; i < SUMMARY_TAILS; i++) {
        column.low[i] = low;
        column.high[i] = high;
    }
    return column;
}

void summary_free(struct summary *summary)
{
    free(summary->columns);
    for (size_t t = 0; t < summary->target_count; t++)
        free(summary->targets[t].predictions);
    free(summary->targets);
}

static void widen(struct column_summary *summary, struct column_summary other)
{
    if (other.rows == 0)
        return;
    if (summary->rows == 0)
        *summary = other;
    bool has_range = !isnan(summary->low[0]);
    if (!isnan(other.low[0]))
        summary->range_only = other.range_only || (has_range && summary->range_only);
    summary->rows = MAX(summary->rows, other.rows);
    summary->sampled = MAX(summary->sampled, other.sampled);
    for (size_t i = 0; i < SHARE_COUNT; i++)
        summary->shares[i] = MAX(summary->shares[i], other.shares[i]);
    for (size_t i = 0; i < SUMMARY_TAILS; i++) {
        summary->low[i] = fmin(summary->low[i], other.low[i]);
        summary->high[i] = fmax(summary->high[i], other.high[i]);
    }
}

void summary_add_column(struct summary *summary, size_t slot, struct column_summary other)
{
    for (; summary->slots <= slot; summary->slots++) {
        summary->columns = grow(summary->columns, summary->slots, sizeof other);
        summary->columns[summary->slots] = (struct column_summary){0};
    }
    widen(&summary->columns[slot], other);
}

void summary_include(struct summary *summary, const struct summary *earlier)
{
    for (size_t slot = 0; slot < summary->slots; slot++)
        widen(&summary->columns[slot], summary_column(earlier, slot));
}

struct column_summary summary_column(const struct summary *summary, size_t slot)
{
    bool known = slot < summary->slots && summary->columns[slot].rows > 0;
    return known ? summary->columns[slot] : summary_of_range(0, NAN, NAN);
}

/* A tail's length is the distance from the median to its end, over that to its decile: about 2 for
 * normal values, and 10 or more for incomes. The longer it is, the farther new values will go.
 * And among many columns, some have shown only a small part of their tail. */
static double reach(const double *quantiles, double sampled, size_t columns)
{
    double to_end = fabs(quantiles[0] - quantiles[MEDIAN]);
    double to_decile = fabs(quantiles[DECILE] - quantiles[MEDIAN]);
    double length = to_decile > 0 ? to_end / to_decile : 0;
    return MAX(TAIL_REACH * length, MIN_REACH) *
           (1 + FEW_VALUES * sqrt((double)columns) / (sampled + 1));
}

/* Dates go on, so their range counts as a year at least. A constant has its own size for one. */
struct fences summary_fences(const struct summary *summary, const struct column *column)
{
    struct column_summary seen = summary_column(summary, column->slot);
    double low = seen.low[0], high = seen.high[0], range = high - low;
    if (seen.range_only)
        return (struct fences){-INFINITY, INFINITY};
    if (column->type == TYPE_DATE)
        range = MAX(range, 366.0 * SECONDS_PER_DAY);
    else if (range == 0)
        range = MAX(fabs(low), 1);
    return (struct fences){low - range * reach(seen.low, seen.sampled, summary->slots),
                           high + range * reach(seen.high, seen.sampled, summary->slots)};
}

/* A thin tail that ends just above 0 may well go on below it. */
double summary_negative_limit(const struct summary *summary, const struct column *column)
{
    struct column_summary seen = summary_column(summary, column->slot);
    double low = seen.low[0];
    if (column->type != TYPE_NUMBER || seen.range_only || !(low >= 0) || seen.rows < FEW_VALUES)
        return -INFINITY;
    double tail = seen.shares[SHARE_ZERO] >= summary_tails[DECILE] ? 0 : seen.low[DECILE] - low;
    return MIN(-NEGATIVE_MARGIN * (seen.high[MEDIAN] - low), low - 2 * tail);
}

struct fences summary_inner_fences(const struct summary *summary, const struct column *column)
{
    struct column_summary seen = summary_column(summary, column->slot);
    struct fences outer = summary_fences(summary, column);
    double low = seen.low[DECILE], high = seen.high[DECILE];
    if (seen.shares[SHARE_ZERO] >= summary_tails[DECILE]) {
        low = MIN(low, 0);
        high = MAX(high, 0);
    }
    if (seen.range_only || low == high)
        return outer;
    return (struct fences){MAX(outer.low, low - INNER_REACH * (high - low)),
                           MIN(outer.high, high + INNER_REACH * (high - low))};
}

struct prediction_summary summary_prediction(const struct summary *summary, size_t target,
                                             size_t id)
{
    if (target >= summary->target_count || id >= summary->targets[target].count)
        return (struct prediction_summary){NAN, NAN};
    struct prediction_summary sums = summary->targets[target].predictions[id];
    double models = (double)summary->targets[target].models;
    return (struct prediction_summary){sums.mean / models, sums.deviation / models};
}

struct target_summary *summary_add_target(struct summary *summary, size_t target)
{
    for (; summary->target_count <= target; summary->target_count++) {
        summary->targets = grow(summary->targets, summary->target_count, sizeof *summary->targets);
        summary->targets[summary->target_count] = (struct target_summary){0};
    }
    summary->targets[target].models++;
    return &summary->targets[target];
}

void summary_add_prediction(struct target_summary *target, size_t id,
                            struct prediction_summary moments)
{
    for (; target->count <= id; target->count++) {
        target->predictions = grow(target->predictions, target->count, sizeof moments);
        target->predictions[target->count] = (struct prediction_summary){0};
    }
    target->predictions[id].mean += moments.mean;
    target->predictions[id].deviation += moments.deviation;
}

bool summary_has_decimals(const struct summary *summary, const struct column *column)
{
    enum { FAR_BELOW = 500, DEVIATIONS = 3 };
    if (column->role == ROLE_TARGET) {
        struct prediction_summary usual = summary_prediction(summary, column->slot, 0);
        return fabs(usual.mean) + DEVIATIONS * usual.deviation < FAR_BELOW;
    }
    struct column_summary known = summary_column(summary, column->slot);
    bool found = MAX(-*known.low, *known.high) < FAR_BELOW;
    for (size_t i = 0; i < SUMMARY_TAILS; i++)
        found |= known.low[i] > floor(known.low[i]) || known.high[i] > floor(known.high[i]);
    return found;
}
