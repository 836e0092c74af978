/* Dates against libc's calendar: seeded moments of the years 1000 to 9999, in each spelling. */
#include "check.h"
#include "text/date.h"

#include <stdio.h>
#include <time.h>

static const struct spelling {
    const char *format;
    enum date_order order;
    time_t unit; /* that it is rounded down to */
} spellings[] = {
    {"%Y-%m-%d", DATE_ORDER_UNKNOWN, SECONDS_PER_DAY},
    {"%Y/%m/%d %H:%M", DATE_DMY, 60},
    {"%Y-%m-%dT%H:%M:%S+05:30", DATE_MDY, 1},
    {"%Y%m%dT%H%M%SZ", DATE_ORDER_UNKNOWN, 1},
    {"%d.%m.%Y", DATE_MDY, SECONDS_PER_DAY},
    {"%d/%m/%Y %H:%M:%S", DATE_DMY, 1},
    {"%m/%d/%Y %I:%M %p", DATE_MDY, 60},
    {"%d %b %Y", DATE_ORDER_UNKNOWN, SECONDS_PER_DAY},
    {"%A, %B %d, %Y", DATE_ORDER_UNKNOWN, SECONDS_PER_DAY},
    {"%a, %d %b %Y %H:%M:%S GMT", DATE_ORDER_UNKNOWN, 1},
};

static double seconds_of(const char *text, enum date_order order)
{
    struct date date;
    CHECK(date_parse(text, (struct list){0}, &date), "%s is refused", text);
    return date_seconds(&date, order);
}

static void check_spelling(const struct spelling *spelling, time_t since_1000)
{
    const time_t year_1000 = -30610224000;
    time_t moment = year_1000 + since_1000 / spelling->unit * spelling->unit;
    struct tm parts;
    char text[64];
    strftime(text, sizeof text, spelling->format, gmtime_r(&moment, &parts));
    CHECK(seconds_of(text, spelling->order) == (double)moment, "%s is misread", text);

    /* The next day of the same month exists just if libc has it. */
    int day = parts.tm_mday + 1;
    snprintf(text, sizeof text, "%d-%02d-%02d", 1900 + parts.tm_year, parts.tm_mon + 1, day);
    moment += SECONDS_PER_DAY;
    CHECK(!isnan(seconds_of(text, DATE_ORDER_UNKNOWN)) ==
              (gmtime_r(&moment, &parts)->tm_mday == day),
          "%s is misjudged", text);
}

/* The days and times are those of Python's strptime and of Java's SimpleDateFormat. */
static const struct example {
    enum { USUAL, STRPTIME, JAVA } kind;
    const char *pattern, *text;
    const char *clock; /* NULL if there is no such date */
    int zone;          /* in minutes */
} examples[] = {
    {USUAL, "", "2024-03-09t14:05:00z", "2024-03-09T14:05:00"},
    {USUAL, "", "2024-03-09 14:05 -0330", "2024-03-09T14:05:00", -210},
    {USUAL, "", "Sat Mar  9 14:05:00 EST 2024", "2024-03-09T14:05:00", -300},
    {USUAL, "", "9 Mar 2024 14:05 GMT+1 (CET)", "2024-03-09T14:05:00", 60},
    {USUAL, "", "2024-03-09 2:05P", "2024-03-09T14:05:00"},
    {USUAL, "", "2024-03-09 12:05 a.m.", "2024-03-09T00:05:00"},
    {USUAL, "", "2024Q3", "2024-07-01"},
    {USUAL, "", "2020-W53", "2020-12-28"},
    {STRPTIME, "%d/%m/%Y %T.%f", "09/03/2024 10:00:00.5", "2024-03-09T10:00:00"},
    {STRPTIME, "%F %U", "2024-03-09 09", "2024-03-09"},
    {STRPTIME, "%R %z %b %d %Y", "14:05 +0100 MAR 9 2024", "2024-03-09T14:05:00", 60},
    {STRPTIME, "%d_%m_%y", "9_3_4", "2004-03-09"},
    {STRPTIME, "%Y/%j", "2024/000"},
    {STRPTIME, "%G/%V/%u", "2021/53/1"},
    {JAVA, "yyMMdd", "240309", "2024-03-09"},
    {JAVA, "yyyy-MM-dd KK:mm a", "2024-03-09 00:30 PM", "2024-03-09T12:30:00"},
    {JAVA, "yyyy-MM-dd kk:mm", "2024-03-09 24:30", "2024-03-09T00:30:00"},
    {JAVA, "yyyy-MM-dd hh:mm", "2024-03-09 12:30", "2024-03-09T00:30:00"},
    {JAVA, "yyyy.MM.dd G", "2024.03.09 AD", "2024-03-09"},
};

static void check_example(const struct example *example)
{
    struct date date;
    char text[DATE_TEXT_SIZE];
    const char *unknown = NULL;
    char *java = example->kind == JAVA ? date_pattern_from_java(example->pattern, &unknown) : NULL;
    CHECK(!unknown && (example->kind == USUAL
                           ? date_parse(example->text, (struct list){0}, &date)
                           : date_parse_as(example->text, java ? java : example->pattern, &date)),
          "%s is refused", example->text);
    double seconds = date_seconds(&date, DATE_ORDER_UNKNOWN);
    CHECK(example->clock ? !isnan(seconds) && !strcmp(date_format(seconds, text), example->clock)
                         : isnan(seconds),
          "%s is misread", example->text);
    CHECK(date.zone == 60 * example->zone, "%s has another zone", example->text);
    free(java);
}

int main(void)
{
    for (size_t i = 0; i < COUNT(examples); i++)
        check_example(&examples[i]);
    struct random random = {13};
    for (size_t i = 0; i < 200000; i++)
        check_spelling(&spellings[i % COUNT(spellings)],
                       (time_t)(random_uniform(&random) * 284012000000.0));
}
