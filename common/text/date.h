/* Dates and times as people write them. The clock time counts as written, whatever its zone. */
#ifndef TEXT_DATE_H
#define TEXT_DATE_H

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
    char separator; /* 0 unless the order is open; `day` is then the first number */
    bool weak;      /* its form is one that codes, versions and durations have too */
};

/* Whether the whole text has the form of a date, a time, or both. A time alone is on 1970-01-01. */
bool date_parse(const char *text, size_t length, struct date *date);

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
