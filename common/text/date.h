/* Dates and times as people write them. The clock time counts as written, whatever its zone. */
#ifndef TEXT_DATE_H
#define TEXT_DATE_H

#include "cli/options.h"

#include <stdbool.h>
#include <stddef.h>

enum { SECONDS_PER_DAY = 86400, DATE_TEXT_SIZE = 32 };

/* Of day and month in 3/9/2024. Dots, as in 09.03.2024, mean the day first unless it is said of
 * dots too that the month is. */
enum date_order { DATE_ORDER_UNKNOWN, DATE_DMY, DATE_MDY, DATE_MDY_DOTS };

/* As written: it need not exist. */
struct date {
    int year, month, day;
    int hour, minute;
    double second;
    int half; /* of the day: 1 for am, 2 for pm, or 0 */

    /* Other ways to name a day; each is 0 unless it was written. */
    int century, quarter, day_of_year;
    int week, weekday; /* the weekday is 1 for Monday to 7 for Sunday */
    char week_code;    /* 'U', 'V' or 'W', as in strftime */
    double offset;     /* seconds after the day and time above */

    char separator;  /* 0 unless the order is open; `day` is then the first number */
    bool short_year; /* it had two digits */
    bool clock;      /* it is a time alone, on 1970-01-01; it may be 25:10 */
    bool weak;       /* its form is one that codes and versions have too */
};

/* Reads the start of the text by a pattern, into the parts that the pattern names. Returns the rest
 * of the text, or NULL if it does not match. The codes are listed in date_pattern.c. */
const char *date_match(const char *text, const char *pattern, struct date *date);

/* The first code in the pattern that date_match does not know, or NULL. */
const char *date_unknown_code(const char *pattern);

/* A new pattern for one of Java's SimpleDateFormat, such as yyyy-MM-dd; NULL if there is none. */
char *date_pattern_from_java(const char *java);

/* Whether the whole text has the form that the pattern gives. */
bool date_parse_as(const char *text, const char *pattern, struct date *date);

/* Whether it has the form of one of these patterns, or else is a usual date, time, or both. */
bool date_parse(const char *text, struct list patterns, struct date *date);

/* The order that this date alone proves, if any. */
enum date_order date_proven_order(const struct date *date);

/* Whether it is another day in the other order, with no dots to say which. */
bool date_is_ambiguous(const struct date *date);

/* The seconds since 1970, or NaN if there is no such day or time. An unknown order is the one that
 * the date proves, else the month first. */
double date_seconds(const struct date *date, enum date_order order);

/* Writes whole seconds since 1970 as 2024-03-09, or 2024-03-09T14:05:00, and returns `text`. */
char *date_format(double seconds, char text[DATE_TEXT_SIZE]);

#endif
