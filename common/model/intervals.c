#include "model/intervals.h"

#include "base/memory.h"
#include "metrics/interval.h"

#include <stdlib.h>

const char *const doubt_keywords[DOUBT_COUNT] = {"always", "unseen", "blank", "after"};

struct interval_level intervals_level(const struct intervals *intervals, double level)
{
    double normal = level == 0.5 ? 0 : interval_normal(0, 1, fabs(2 * level - 1)).high;
    return (struct interval_level){level, conformal_quantile(&intervals->conformal, level),
                                   copysign(normal, level - 0.5)};
}

static bool applies(const struct doubt *doubt, const struct column *columns, struct grid_row row)
{
    if (doubt->cause == DOUBT_ALWAYS)
        return true;
    double value = grid_value(row, columns[doubt->column].slot);
    if (doubt->cause == DOUBT_AFTER)
        return value > doubt->end;
    if (doubt->cause == DOUBT_BLANK)
        return isnan(value);
    return value < 0 || (doubt->seen && value >= 0 && !doubt->seen[(size_t)value]);
}

struct interval_row intervals_row(const struct intervals *intervals, const struct column *columns,
                                  struct grid_row row, double prediction, double root)
{
    double growth = intervals_growth(intervals, prediction), variance = 0, zero_share = 0;
    for (size_t i = 0; i < intervals->doubt_count; i++)
        if (applies(&intervals->doubts[i], columns, row))
            variance += intervals->doubts[i].deviation * intervals->doubts[i].deviation;
    for (size_t i = 0; i < intervals->zero_step_count; i++)
        if (i == 0 || prediction > intervals->zero_steps[i - 1].prediction)
            zero_share = intervals->zero_steps[i].share;
    return (struct interval_row){.prediction = prediction,
                                 .unit = growth * (root * root),
                                 .deviation = growth * sqrt(variance),
                                 .zero_share = zero_share};
}

/* Independent errors add up in their squares. A tail cannot end short of 0 if the zeros alone would
 * more than fill it. */
double intervals_error(struct interval_level level, struct interval_row row)
{
    double error = level.score * row.unit, further = level.normal * row.deviation;
    if (further != 0)
        error += copysign(sqrt(error * error + further * further) - fabs(error), further);
    if (level.level <= MIN(row.zero_share, 0.5))
        error = MIN(error, -row.prediction);
    if (1 - level.level <= MIN(row.zero_share, 0.5))
        error = MAX(error, -row.prediction);
    return error;
}

void intervals_add_doubt(struct intervals *intervals, struct doubt doubt)
{
    intervals->doubts = grow(intervals->doubts, intervals->doubt_count, sizeof doubt);
    intervals->doubts[intervals->doubt_count++] = doubt;
}

void intervals_add_zero_step(struct intervals *intervals, struct zero_step step)
{
    intervals->zero_steps = grow(intervals->zero_steps, intervals->zero_step_count, sizeof step);
    intervals->zero_steps[intervals->zero_step_count++] = step;
}

void intervals_free(struct intervals *intervals)
{
    committee_free(&intervals->noise);
    conformal_free(&intervals->conformal);
    for (size_t i = 0; i < intervals->doubt_count; i++)
        free(intervals->doubts[i].seen);
    free(intervals->doubts);
    free(intervals->zero_steps);
}
