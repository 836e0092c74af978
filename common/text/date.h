/* Dates and times as people write them. */
#ifndef TEXT_DATE_H
#define TEXT_DATE_H

#include "cli/options.h"
#include "text/date_pattern.h"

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

/* The seconds since 1970 by the clock as written; the instant is that less the date's zone. NaN if
 * there is no such day or time. An unknown order is the one that the date proves, else the month
 * first. */
double date_seconds(const struct date *date, enum date_order order);

/* Writes whole seconds since 1970 as 2024-03-09, or 2024-03-09T14:05:00, and returns `text`. */
char *date_format(double seconds, char text[DATE_TEXT_SIZE]);

#endif
