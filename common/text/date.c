#include "text/date.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>
#include <time.h>

#define FIRST_MOMENT (-62167219200.0) /* of the year 0 */
#define LAST_MOMENT 253402300800.0    /* of the year 9999 */

/* A date without a year needs one that has a 29 February. */
enum { NO_YEAR = -1, SOME_LEAP_YEAR = 1972, FIRST_MAIL_YEAR = 1950 };

/* The usual spellings of a day. A weekday may come before one, and one of `times` after it. */
static const struct day_spelling {
    const char *pattern;
    char separator; /* if day and month may be the other way round */
    bool weak, mail;
} day_spellings[] = {
    {"%Y-%m-%d"},
    {"%d/ %m/ %K", '/'},
    {"%d- %m- %Y", '-'},
    {"%d. %m. %Y", '.'},
    {"%Y/%m/%d"},
    {"%d%~%b%~%K", .mail = true},
    {"%b%~%Y", .weak = true},
    {"%b%~%d%~%K"},
    {"%b %d %X %Y %Z"}, /* date(1), ctime(3) and git */
    {"%0d- %0m- %0y", '-', .weak = true},
    {"%0d. %0m. %0y", '.', .weak = true},
    {"%Y.%0m.%0d", .weak = true},
    {"%Y%m%d", .weak = true},
    {"%Y%~%b%~%d"},
    {"%Y年 %m月 %d日"},
    {"%Y:%0m:%0d %X"}, /* cameras */
    {"%Y-%0m", .weak = true},
    {"%Y-%b", .weak = true},
    {"%Y%~Q%q", .weak = true},
    {"Q%q%~%Y", .weak = true},
    {"%G-W%0V-%u"},
    {"%G-W%0V", .weak = true},
    {"%GW%0V", .weak = true},
    {"%YM%0m", .weak = true}, /* offices of statistics */
};

static const char *const times[] = {"%,%X", "%,at %X",        "%,%H.%0M.%0S", "%,%0H-%0M-%0S",
                                    "T%X",  "T%0H%M%S %p %Z", "T%0H%M %p %Z", "T%0H %p %Z"};

/* Web servers put their dates in square brackets. */
static bool is_end(const char *rest, bool bracketed)
{
    return rest && (bracketed ? rest[0] == ']' && !rest[1] : !*rest);
}

static bool parse_day(const char *text, bool bracketed, const struct day_spelling *day,
                      struct date *date)
{
    struct date found = {.month = 1, .day = 1, .separator = day->separator};
    const char *rest = date_match(text, day->pattern, &found);
    if (is_end(rest, bracketed)) {
        *date = found;
        date->weak = day->weak;
        return true;
    }
    for (size_t i = 0; rest && i < COUNT(times); i++) {
        *date = found;
        if (is_end(date_match(rest, times[i], date), bracketed)) {
            date->mail = day->mail && date->zoned;
            return true;
        }
    }
    return false;
}

/* Digits that were once taken for a number may have lost a 0 in front. */
bool date_parse_as(const char *text, const char *pattern, struct date *date)
{
    char padded[DATE_TEXT_SIZE] = "0";
    size_t digits = strspn(text, "0123456789");
    *date = (struct date){.year = NO_YEAR, .month = 1, .day = 1};
    bool found = is_end(date_match(text, pattern, date), false);
    if (!found && digits % 2 && !text[digits] && digits + 2 < sizeof padded) {
        memcpy(padded + 1, text, digits);
        return date_parse_as(padded, pattern, date);
    }
    if (date->year == NO_YEAR) {
        date->clock = !strcmp(pattern, "%X");
        date->year = date->clock ? 1970 : SOME_LEAP_YEAR;
    }
    return found;
}

/* A text that has the form of a pattern is never read in a usual way, even if it does not exist. */
bool date_parse(const char *text, struct list patterns, struct date *date)
{
    bool formed = false;
    for (size_t i = 0; i < patterns.count; i++) {
        struct date found;
        if (!date_parse_as(text, patterns.at[i], &found))
            continue;
        *date = found;
        formed = true;
        if (!isnan(date_seconds(date, DATE_ORDER_UNKNOWN)))
            break;
    }
    bool bracketed = *text == '[';
    const char *start = text + bracketed;
    const char *after_weekday = *start > '9' ? date_match(start, "%a%~", &(struct date){0}) : NULL;
    for (size_t i = 0; i < COUNT(day_spellings) && !formed; i++)
        formed =
            parse_day(after_weekday ? after_weekday : start, bracketed, &day_spellings[i], date);
    return formed || date_parse_as(text, "%X", date);
}

enum date_order date_proven_order(const struct date *date)
{
    if (!date->separator || (date->day > 12) == (date->month > 12))
        return DATE_ORDER_UNKNOWN;
    return date->day > 12 ? DATE_DMY : date->separator == '.' ? DATE_MDY_DOTS : DATE_MDY;
}

bool date_is_ambiguous(const struct date *date)
{
    return date->separator && date->separator != '.' && date->day <= 12 && date->month <= 12 &&
           date->day != date->month;
}

bool date_put_year_first(struct date *date)
{
    if (!date->separator || !date->short_year)
        return false;
    int day = date->year % 100;
    date->year = date->day;
    date->day = day;
    date->separator = 0;
    date_set_century(date, DATE_FIRST_YEAR);
    return true;
}

void date_set_century(struct date *date, int first_year)
{
    first_year = date->mail ? FIRST_MAIL_YEAR : first_year;
    if (date->short_year)
        date->year = first_year + (date->year % 100 + 100 - first_year % 100) % 100;
}

/* Years are counted from March, so that the leap day comes last. */
static double days_since_1970(int year, int month, int day)
{
    int years = year + 400 - (month < 3), months = (month + 9) % 12;
    int days = 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day;
    return days - 865566;
}

/* Weeks start on Sunday for %U, and else on Monday. Week 1 is the first whole one; but for %V, it
 * is the one that holds 4 January. */
static double day_of_week(const struct date *date, int year)
{
    enum { WEEKS_BEFORE_1970 = 110000 };
    bool sunday = date->week_code == 'U';
    double anchor = days_since_1970(year, 1, date->week_code == 'V' ? 4 : 7);
    double first = anchor - fmod(anchor + 3 + sunday + 7 * WEEKS_BEFORE_1970, 7);
    int into_week = date->weekday ? (date->weekday - 1 + sunday) % 7 : 0;
    double start = first + 7 * (date->week - 1), next_year = days_since_1970(year + 1, 1, 1);
    bool exists =
        date->week_code == 'V' ? date->week > 0 && start + 3 < next_year : start < next_year;
    return exists && date->weekday <= 7 ? start + into_week : NAN;
}

/* NaN if there is no such day. */
static double day_number(const struct date *date, bool swapped)
{
    int year = date->century ? 100 * date->century + date->year % 100 : date->year;
    int month = swapped ? date->day : date->month, day = swapped ? date->month : date->day;
    if (date->week_code && !date->has_day)
        return day_of_week(date, year);
    month = date->quarter && month == 1 ? 3 * date->quarter - 2 : month;
    if (month < 1 || month > 12 || day < 1)
        return NAN;
    int last_month = date->day_of_year ? 12 : month;
    double number = date->day_of_year ? days_since_1970(year, 1, date->day_of_year)
                                      : days_since_1970(year, month, day);
    return number < days_since_1970(year + last_month / 12, last_month % 12 + 1, 1) ? number : NAN;
}

double date_seconds(const struct date *date, enum date_order order)
{
    order = order ? order : date_proven_order(date);
    bool swapped =
        date->separator == '.' ? order == DATE_MDY_DOTS : date->separator && order != DATE_DMY;
    int hour = date->half ? date->hour % 12 + 12 * (date->half - 1) : date->hour;
    double time = hour * 3600 + date->minute * 60 + date->second;
    if (date->minute > 59 || date->second >= 61 ||
        (hour > 23 && time != SECONDS_PER_DAY && !date->clock) ||
        (date->half && (date->hour < 1 || date->hour > 12)))
        return NAN;
    double seconds = day_number(date, swapped) * SECONDS_PER_DAY + time + date->offset;
    return seconds >= FIRST_MOMENT && seconds <= LAST_MOMENT ? seconds : NAN;
}

char *date_format(double seconds, char text[DATE_TEXT_SIZE])
{
    time_t time = (time_t)seconds;
    struct tm parts;
    strftime(text, DATE_TEXT_SIZE, time % SECONDS_PER_DAY ? "%Y-%m-%dT%H:%M:%S" : "%Y-%m-%d",
             gmtime_r(&time, &parts));
    return text;
}
