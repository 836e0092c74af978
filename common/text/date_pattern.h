/* Date patterns: the codes of strptime(3), %s and %f. We match them ourselves, because glibc and
 * musl differ in %s, %z and weeks. Beyond those codes, there are:
 *
 *     %K  a year of two or four digits     %~  any of . , - / and space, between two parts
 *     %Q  milliseconds since 1970          %,  some of , : _ and space, before a time
 *     %J  a spreadsheet's day number       %X  any clock time, with its zone
 *     %i  an hour of a half day, 0 to 12   %o  an hour from 1 to 24, where 24 is 0
 *
 * The flag 0, as in %0d, asks for every digit. */
#ifndef TEXT_DATE_PATTERN_H
#define TEXT_DATE_PATTERN_H

#include <stdbool.h>

enum { SECONDS_PER_DAY = 86400 };
enum { DATE_FIRST_YEAR = 1969 }; /* of those that two digits stand for, as in strptime */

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
    bool has_day;      /* of the month or of the year; a week is then not needed */
    double offset;     /* seconds after the day and time above */

    bool zoned; /* the offset of its clock is known */
    int zone;   /* that offset, in seconds east of UTC */

    bool mail;       /* it is written as in RFC 2822, which has its own rule for two digits */
    bool short_half; /* it had one letter, as in 2:05P */
    char separator;  /* 0 unless the order is open; `day` is then the first number */
    bool short_year; /* it had two digits */
    bool clock;      /* it is a time alone, on 1970-01-01; it may be 25:10 */
    bool weak;       /* its form is one that codes and versions have too */
};

/* Reads the start of the text by a pattern, into the parts that the pattern names. Returns the rest
 * of the text, or NULL if it does not match. */
const char *date_match(const char *text, const char *pattern, struct date *date);

/* The first code in the pattern that date_match does not know, or NULL. */
const char *date_unknown_code(const char *pattern);

/* A new pattern for one of Java's SimpleDateFormat, such as yyyy-MM-dd. If a code has no
 * counterpart, it returns NULL, and *unknown is where that code starts. */
char *date_pattern_from_java(const char *java, const char **unknown);

#endif
