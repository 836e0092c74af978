#include "series/step.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MINUTE 60.0
#define HOUR 3600.0
#define DAY 86400.0
#define WEEK (7 * DAY)
#define MONTH (365.2425 / 12 * DAY)

/* Gaps up to this ratio count as the same step: 28 and 35 days, or 23 and 25 hours. */
#define SAME_GAP 1.3

enum { WORKDAYS = 5, MAX_MONTH_DAY = 31, NEAREST_LAGS = 3 };

static struct tm calendar(struct stamp stamp)
{
    time_t clock = (time_t)floor(stamp.time + stamp.zone);
    struct tm parts = {0};
    gmtime_r(&clock, &parts);
    return parts;
}

/* The days since a Monday. */
static double day_count(struct stamp stamp)
{
    return floor((stamp.time + stamp.zone) / DAY) + 3;
}

static double weekday(struct stamp stamp)
{
    return day_count(stamp) - 7 * floor(day_count(stamp) / 7);
}

/* The day of the month, where the last day of any month is 31. */
static int month_day(struct stamp stamp)
{
    bool is_last = calendar((struct stamp){stamp.time + DAY, stamp.zone}).tm_mday == 1;
    return is_last ? MAX_MONTH_DAY : calendar(stamp).tm_mday;
}

/* Finds the shortest gaps that are common: at least half as common as the commonest ones. Missing
 * dates only make gaps longer. Returns how many there are from sorted[*first] on. */
static size_t find_usual(const double *sorted, size_t count, size_t *first)
{
    size_t *alike = allocate(count, sizeof *alike), most = 0;
    for (size_t i = 0, end = 0; i < count; i++) {
        while (end < count && sorted[end] <= SAME_GAP * sorted[i])
            end++;
        alike[i] = end - i;
        most = MAX(most, alike[i]);
    }
    for (*first = 0; 2 * alike[*first] < most;)
        ++*first;
    size_t usual = alike[*first];
    free(alike);
    return usual;
}

/* Stamps that come a little early or late still mean a round step. */
static double round_length(double length)
{
    static const double units[] = {DAY, HOUR, MINUTE, 1};
    for (size_t i = 0; i < COUNT(units); i++)
        if (fabs(remainder(length, units[i])) < length / 20)
            return round(length / units[i]) * units[i];
    return length;
}

/* Whether gaps of about this length are calendar months. Most of them then keep the day of the
 * month, or they vary around the mean length of those months, as last working days do. */
static bool are_months(const struct gap *gaps, size_t count, double length)
{
    double months = round(length / MONTH) * MONTH, sum = 0, near = 0, same_day = 0;
    if (!months || fabs(length - months) > WEEK)
        return false;
    for (const struct gap *gap = gaps; gap < gaps + count; gap++) {
        if (fabs(gap->to.time - gap->from.time - months) > WEEK)
            continue;
        near++;
        sum += gap->to.time - gap->from.time;
        same_day += calendar(gap->from).tm_mday == calendar(gap->to).tm_mday ||
                    month_day(gap->from) == month_day(gap->to);
    }
    return 2 * same_day > near || fabs(sum / near - months) < 2 * fabs(sum / near - length);
}

/* Whether the dates cover two working weeks, and none falls on a weekend. */
static bool skip_weekends(const struct stamps *stamps)
{
    double first = INFINITY, last = -INFINITY;
    for (const struct stamp *at = stamps->distinct; at < stamps->distinct + stamps->count; at++) {
        if (weekday(*at) >= WORKDAYS)
            return false;
        first = fmin(first, day_count(*at));
        last = fmax(last, day_count(*at));
    }
    return last - first >= 7 + WORKDAYS - 1;
}

struct step step_find(const struct gap *gaps, size_t count, const struct stamps *stamps)
{
    if (!count)
        return stamps->are_dates ? (struct step){STEP_SECONDS, DAY}
                                 : (struct step){STEP_NUMBERS, 1};
    double *lengths = allocate(count, sizeof *lengths);
    for (size_t i = 0; i < count; i++)
        lengths[i] = gaps[i].to.time - gaps[i].from.time;
    sort_doubles(lengths, count);
    size_t first, usual = find_usual(lengths, count, &first);
    double length = lengths[first + usual / 2];
    bool varies = lengths[first + usual / 4] != lengths[first + 3 * usual / 4];
    free(lengths);
    if (!stamps->are_dates)
        return (struct step){STEP_NUMBERS, length};
    if (are_months(gaps, count, length))
        return (struct step){STEP_MONTHS, round(length / MONTH) * MONTH};
    length = varies ? round_length(length) : length;
    return (struct step){length == DAY && skip_weekends(stamps) ? STEP_WEEKDAYS : STEP_SECONDS,
                         length};
}

double step_position(struct step step, struct stamp stamp)
{
    double weekends = step.unit == STEP_WEEKDAYS ? floor(day_count(stamp) / 7) : 0;
    return stamp.time / step.length - 2 * weekends;
}

/* The end of a month may stand for a later day, as 28 February does after 30 January. */
static double add_months(struct gap last, long months)
{
    struct tm from = calendar(last.to);
    long month = from.tm_mon + months;
    struct date date = {.year = 1900 + from.tm_year + (int)MIN(month / 12, INT16_MAX),
                        .month = 1 + (int)(month % 12),
                        .day = from.tm_mday,
                        .hour = from.tm_hour,
                        .minute = from.tm_min,
                        .second = from.tm_sec};
    if (month_day(last.to) == MAX_MONTH_DAY)
        date.day = MAX(date.day, month_day(last.from));
    while (date.day > 1 && isnan(date_seconds(&date, DATE_ORDER_UNKNOWN)))
        date.day--;
    return date_seconds(&date, DATE_ORDER_UNKNOWN) - last.to.zone;
}

double step_advance(struct step step, struct gap last, long steps)
{
    if (step.unit == STEP_MONTHS)
        return add_months(last, steps * lround(step.length / MONTH));
    if (step.unit == STEP_WEEKDAYS)
        steps += 2 * ((steps + (long)weekday(last.to)) / WORKDAYS);
    return last.to.time + (double)steps * step.length;
}

const char *step_name(struct step step)
{
    static const struct {
        enum step_unit unit;
        double length;
        const char *name;
    } units[] = {{STEP_ROWS, 1, "row"},
                 {STEP_WEEKDAYS, DAY, "working day"},
                 {STEP_MONTHS, 12 * MONTH, "year"},
                 {STEP_MONTHS, 3 * MONTH, "quarter"},
                 {STEP_MONTHS, MONTH, "month"},
                 {STEP_SECONDS, WEEK, "week"},
                 {STEP_SECONDS, DAY, "day"},
                 {STEP_SECONDS, HOUR, "hour"},
                 {STEP_SECONDS, MINUTE, "minute"}};
    static char text[64];
    snprintf(text, sizeof text, step.unit == STEP_SECONDS ? "%g s" : "%g", step.length);
    for (size_t i = COUNT(units); i--;) {
        double count = step.length / units[i].length;
        if (step.unit == units[i].unit && count >= 0.5 && fabs(count - round(count)) < 1e-9)
            snprintf(text, sizeof text, "%.0f %s%s", count, units[i].name, plural(round(count)));
    }
    return text;
}

void spans_add(struct spans *spans, long steps)
{
    for (size_t i = 0; i < spans->count; i++)
        if (spans->at[i] == steps)
            return;
    spans->at = grow(spans->at, spans->count, sizeof *spans->at);
    spans->at[spans->count++] = steps;
}

/* The steps in a period, or 0 unless they are a whole number above 1. */
static long steps_in(struct step step, double period)
{
    double steps = period / step.length * (step.unit == STEP_WEEKDAYS ? WORKDAYS / 7.0 : 1);
    bool is_whole = fabs(steps - round(steps)) < 1e-6;
    return step.unit >= STEP_SECONDS && is_whole && steps > 1.5 ? lround(steps) : 0;
}

/* A year of days or weeks has 52 weeks, so that it ends on the same weekday. The last lag lies one
 * long season before the first, and so shows how much the series has grown since then. */
void step_choose_spans(struct step step, long horizon, struct spans *lags, struct spans *means)
{
    static const struct periods {
        double short_season, long_season, windows[MAX_MEANS];
    } within_days = {DAY, WEEK, {HOUR, DAY, WEEK, 4 * WEEK}},
      of_days = {WEEK, 52 * WEEK, {WEEK, 4 * WEEK, 13 * WEEK, 52 * WEEK}},
      of_months = {0, 12 * MONTH, {3 * MONTH, 6 * MONTH, 12 * MONTH, 24 * MONTH}};
    const struct periods *periods = step.unit == STEP_MONTHS ? &of_months
                                    : step.length < DAY      ? &within_days
                                                             : &of_days;
    long short_season = steps_in(step, periods->short_season);
    long long_season = steps_in(step, periods->long_season);
    for (long i = 0; i < NEAREST_LAGS; i++)
        spans_add(lags, horizon + i);
    for (long i = 0; i < 3 && short_season; i++)
        spans_add(lags, (long)round_up((size_t)horizon, (size_t)short_season) + i * short_season);
    if (long_season) {
        spans_add(lags, (long)round_up((size_t)horizon, (size_t)long_season));
        spans_add(lags, horizon + long_season);
    }
    for (size_t i = 0; i < MAX_MEANS && (short_season || long_season); i++)
        if (steps_in(step, periods->windows[i]))
            spans_add(means, steps_in(step, periods->windows[i]));
    for (long steps = 3; steps <= 12 && !short_season && !long_season; steps *= 2)
        spans_add(means, steps);
}
