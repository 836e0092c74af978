/* Dates and times as people write them. */
#ifndef TEXT_DATE_H
#define TEXT_DATE_H

#include "cli/options.h"
#include "text/date_pattern.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

enum { DATE_TEXT_SIZE = 32 };

/* Of day and month in 3/9/2024. Dots, as in 09.03.2024, mean the day first unless it is said of
 * dots too that the month is. */
enum date_order { DATE_ORDER_UNKNOWN, DATE_DMY, DATE_MDY, DATE_MDY_DOTS };

/* Whether the whole text has the form that the pattern gives. */
bool date_parse_as(const char *text, const char *pattern, struct date *date);

/* Whether it has the form of one of these patterns, or else is a usual date, time, or both. */
bool date_parse(const char *text, struct list patterns, struct date *date);

/* The order that this date alone proves, if any. */
enum date_order date_proven_order(const struct date *date);

/* Whether it is another day in the other order, with no dots to say which. */
bool date_is_ambiguous(const struct date *date);

/* Reads a date such as 23-02-12 as 12 February 2023. False if it has another form. */
bool date_put_year_first(struct date *date);

/* Moves a year of two digits into the hundred years from `first_year` on. */
void date_set_century(struct date *date, int first_year);

/* The seconds since 1970 by the clock as written; the instant is that less the date's zone. NaN if
 * there is no such day or time. An unknown order is the one that the date proves, else the month
 * first. */
double date_seconds(const struct date *date, enum date_order order);

/* One double holds an instant and the offset of its clock. The instant is cut to whole ticks, and
 * the offset, in quarters of an hour, is the fraction of a tick. */
enum { DATE_TICKS = 1024, DATE_ZONE_CODES = 256, DATE_ZONE_STEP = 900 };

static inline double date_instant(double value)
{
    return floor(value * DATE_TICKS) / DATE_TICKS;
}

static inline double date_with_zone(double instant, int zone)
{
    int code = zone / DATE_ZONE_STEP + DATE_ZONE_CODES / 2;
    return date_instant(instant) + (double)code / (DATE_TICKS * DATE_ZONE_CODES);
}

/* The seconds by that clock. A value of whole ticks has no offset of its own, and gets `zone`. */
static inline double date_clock(double value, int zone)
{
    double instant = date_instant(value), code = (value - instant) * DATE_TICKS * DATE_ZONE_CODES;
    return instant + (code > 0 ? (code - DATE_ZONE_CODES / 2.0) * DATE_ZONE_STEP : zone);
}

/* Writes whole seconds since 1970 as 2024-03-09, or 2024-03-09T14:05:00, and returns `text`. */
char *date_format(double seconds, char text[DATE_TEXT_SIZE]);

#endif
