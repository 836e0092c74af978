#include "text/date.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <time.h>

struct cursor {
    const char *at, *end;
};

static char peek(const struct cursor *cursor)
{
    return (char)(cursor->at < cursor->end ? *cursor->at : 0);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c | ' ') >= 'a' && (c | ' ') <= 'z';
}

/* Takes one byte of the set, and returns it; or 0. */
static char take(struct cursor *cursor, const char *set)
{
    char c = peek(cursor);
    if (!c || !strchr(set, c))
        return 0;
    cursor->at++;
    return c;
}

static bool take_all(struct cursor *cursor, const char *set)
{
    const char *start = cursor->at;
    while (take(cursor, set))
        continue;
    return cursor->at > start;
}

/* Takes up to `max` digits, and returns how many. */
static int take_digits(struct cursor *cursor, int max, int *value)
{
    int count = 0;
    for (*value = 0; count < max && is_digit(peek(cursor)); count++)
        *value = *value * 10 + *cursor->at++ - '0';
    return count;
}

/* Takes a word that is one of the names or its first three letters or more; returns its place from
 * 1, or 0. */
static int take_name(struct cursor *cursor, const char *const *names, size_t count)
{
    size_t length = 0;
    while (cursor->at + length < cursor->end && is_letter(cursor->at[length]))
        length++;
    for (size_t i = 0; i < count; i++) {
        if (length >= MIN(3, strlen(names[i])) && !strncasecmp(cursor->at, names[i], length)) {
            cursor->at += length;
            return (int)i + 1;
        }
    }
    return 0;
}

static int take_month(struct cursor *cursor)
{
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};
    return take_name(cursor, names, COUNT(names));
}

static void skip_weekday(struct cursor *cursor)
{
    static const char *const names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                        "friday", "saturday", "sunday"};
    if (take_name(cursor, names, COUNT(names)))
        take_all(cursor, "., ");
}

static void skip_ordinal(struct cursor *cursor)
{
    static const char *const names[] = {"st", "nd", "rd", "th"};
    take_name(cursor, names, COUNT(names));
}

/* Two digits are from 1969 to 2068, as in POSIX. */
static bool take_year(struct cursor *cursor, struct date *date)
{
    int digits = take_digits(cursor, 4, &date->year);
    if (digits == 2)
        date->year += date->year < 69 ? 2000 : 1900;
    return digits == 2 || digits == 4;
}

/* After the month of "Mar 9, 2024" or "Mar 2024". */
static bool parse_month_first(struct cursor *cursor, struct date *date)
{
    take_all(cursor, ".-/ ");
    int number, digits = take_digits(cursor, 4, &number);
    if (digits == 4) {
        date->year = number;
        return date->weak = true;
    }
    date->day = number;
    skip_ordinal(cursor);
    return digits > 0 && digits <= 2 && take_all(cursor, ",-/ ") && take_year(cursor, date);
}

/* After the year of "2024-03-09", "20240309", "2024-Mar-09" or "2024-03". */
static bool parse_year_first(struct cursor *cursor, struct date *date)
{
    char separator[2] = {take(cursor, "-/."), 0};
    int month = (date->month = take_month(cursor)) ? 2 : take_digits(cursor, 2, &date->month);
    if (*separator == '-' && month == 2 && !peek(cursor))
        return date->weak = true;
    if (!month || (*separator && !take(cursor, separator)))
        return false;
    int day = take_digits(cursor, 2, &date->day);
    date->weak = *separator == '.' || (!*separator && !peek(cursor));
    return *separator && *separator != '.' ? day > 0 : month + day == 4;
}

/* After the first number of "3/9/2024", "09.03.24" or "9 Mar 2024", which had so many digits. */
static bool parse_year_last(struct cursor *cursor, struct date *date, int digits)
{
    skip_ordinal(cursor);
    char separator[2] = {take(cursor, "-/. "), 0};
    take_all(cursor, " ");
    if ((date->month = take_month(cursor))) {
        take_all(cursor, ".,-/ ");
        return take_year(cursor, date);
    }
    date->separator = *separator;
    int second = take_digits(cursor, 2, &date->month);
    if (!*separator || *separator == ' ' || !second || !take(cursor, separator))
        return false;
    take_all(cursor, " ");
    const char *year = cursor->at;
    if (!take_year(cursor, date))
        return false;
    date->weak = cursor->at - year == 2 && *separator != '/';
    return !date->weak || digits + second == 4;
}

static bool parse_day(struct cursor *cursor, struct date *date)
{
    skip_weekday(cursor);
    if ((date->month = take_month(cursor)))
        return parse_month_first(cursor, date);
    int number, digits = take_digits(cursor, 4, &number);
    *(digits == 4 ? &date->year : &date->day) = number;
    if (digits == 4)
        return parse_year_first(cursor, date);
    return digits > 0 && digits <= 2 && parse_year_last(cursor, date, digits);
}

static void take_half_of_day(struct cursor *cursor, struct date *date)
{
    static const char *const names[] = {"am", "pm"};
    int half = take_name(cursor, names, COUNT(names));
    if (half && (date->hour < 1 || date->hour > 12))
        date->hour = 99;
    else if (half)
        date->hour = date->hour % 12 + 12 * (half - 1);
}

/* "Z", "UTC", "+01", "-05:00", "GMT+0100" */
static void skip_zone(struct cursor *cursor)
{
    int ignored;
    for (int letters = 0; letters < 5 && peek(cursor) >= 'A' && peek(cursor) <= 'Z'; letters++)
        cursor->at++;
    const char *sign = cursor->at;
    if (!take(cursor, "+-"))
        return;
    if (!take_digits(cursor, 4, &ignored) ||
        (take(cursor, ":") && take_digits(cursor, 2, &ignored) != 2))
        cursor->at = sign;
}

/* "14:05", "2:05:30.25 pm"; or if it may be `compact`, "140500" and "14". */
static bool parse_time(struct cursor *cursor, struct date *date, bool compact)
{
    int digits = take_digits(cursor, 2, &date->hour), second = 0;
    bool colons = take(cursor, ":");
    if (colons ? !digits : !compact || digits != 2)
        return false;
    if ((colons || is_digit(peek(cursor))) && take_digits(cursor, 2, &date->minute) != 2)
        return false;
    if (colons ? take(cursor, ":") : is_digit(peek(cursor))) {
        if (take_digits(cursor, 2, &second) != 2)
            return false;
        date->second = second;
        for (double unit = take(cursor, ".,") ? 0.1 : 0; unit > 0 && is_digit(peek(cursor));
             unit /= 10)
            date->second += unit * (*cursor->at++ - '0');
    }
    take_all(cursor, " ");
    take_half_of_day(cursor, date);
    take_all(cursor, " ");
    skip_zone(cursor);
    return cursor->at == cursor->end;
}

bool date_parse(const char *text, size_t length, struct date *date)
{
    struct cursor cursor = {text, text + length};
    *date = (struct date){.day = 1};
    if (!parse_day(&cursor, date)) {
        *date = (struct date){.year = 1970, .month = 1, .day = 1, .weak = true};
        return parse_time(&(struct cursor){text, text + length}, date, false);
    }
    if (cursor.at == cursor.end)
        return true;
    bool compact = take(&cursor, "Tt");
    return (compact || take_all(&cursor, ", :_")) && parse_time(&cursor, date, compact);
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

/* Years are counted from March, so that the leap day comes last. */
static double days_since_1970(int year, int month, int day)
{
    int years = year + 400 - (month < 3), months = (month + 9) % 12;
    int days = 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day;
    return days - 865566;
}

double date_seconds(const struct date *date, enum date_order order)
{
    order = order ? order : date_proven_order(date);
    bool swapped =
        date->separator == '.' ? order == DATE_MDY_DOTS : date->separator && order != DATE_DMY;
    int month = swapped ? date->day : date->month, day = swapped ? date->month : date->day;
    double time = date->hour * 3600 + date->minute * 60 + date->second;
    if (month < 1 || month > 12 || day < 1 || date->minute > 59 || date->second >= 61 ||
        (date->hour > 23 && time != SECONDS_PER_DAY))
        return NAN;
    double days = days_since_1970(date->year, month, day);
    if (days >= days_since_1970(date->year + month / 12, month % 12 + 1, 1))
        return NAN;
    return days * SECONDS_PER_DAY + time;
}

char *date_format(double seconds, char text[DATE_TEXT_SIZE])
{
    time_t time = (time_t)seconds;
    struct tm parts;
    strftime(text, DATE_TEXT_SIZE, time % SECONDS_PER_DAY ? "%Y-%m-%dT%H:%M:%S" : "%Y-%m-%d",
             gmtime_r(&time, &parts));
    return text;
}
