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

int main(void)
{
    struct random random = {13};
    for (size_t i = 0; i < 200000; i++)
        check_spelling(&spellings[i % COUNT(spellings)],
                       (time_t)(random_uniform(&random) * 284012000000.0));
}
