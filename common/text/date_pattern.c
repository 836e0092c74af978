#include "text/date_pattern.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { CODES = 128, SHEET_DAYS_TO_1970 = 25569, MAX_ZONE_LETTERS = 5 };

#define PART(name) offsetof(struct date, name)

static const struct number_code {
    unsigned char min_digits, max_digits, part;
} number_codes[CODES] = {
    ['Y'] = {4, 4, PART(year)},    ['G'] = {4, 4, PART(year)},    ['y'] = {1, 2, PART(year)},
    ['K'] = {2, 4, PART(year)},    ['C'] = {2, 2, PART(century)}, ['q'] = {1, 1, PART(quarter)},
    ['m'] = {1, 2, PART(month)},   ['d'] = {1, 2, PART(day)},     ['j'] = {1, 3, PART(day_of_year)},
    ['U'] = {1, 2, PART(week)},    ['V'] = {1, 2, PART(week)},    ['W'] = {1, 2, PART(week)},
    ['u'] = {1, 1, PART(weekday)}, ['w'] = {1, 1, PART(weekday)}, ['H'] = {1, 2, PART(hour)},
    ['M'] = {1, 2, PART(minute)},  ['i'] = {1, 2, PART(hour)},    ['o'] = {1, 2, PART(hour)},
};

/* Codes that stand for others. */
static const char *const aliases[CODES] = {
    ['A'] = "%a",       ['B'] = "%b",  ['h'] = "%b",    ['c'] = "%a %b %d %T %Y",
    ['D'] = "%m/%d/%y", ['x'] = "%D",  ['e'] = " %d",   ['F'] = "%Y-%m-%d",
    ['I'] = "%H",       ['k'] = " %H", ['l'] = " %H",   ['n'] = " ",
    ['t'] = " ",        ['P'] = "%p",  ['r'] = "%T %p", ['R'] = "%H:%M",
    ['T'] = "%H:%M:%S", ['z'] = "%Z",  ['N'] = "%f",    ['g'] = "%y",
};

static const char other_codes[] = "abpSfZXsQJ~,%";

/* Each list ends in NULL. */
static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                     "june",     "july",     "august", "september", "october",
                                     "november", "december", NULL};
static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday",    NULL};
static const char *const ordinals[] = {"st", "nd", "rd", "th", NULL};

/* The zones of RFC 2822, and common ones whose names have one meaning, in hours east of UTC. */
static const struct {
    const char *name;
    int hours;
} zones[] = {{"Z", 0},     {"UT", 0},    {"UTC", 0},   {"GMT", 0},   {"EST", -5},  {"EDT", -4},
             {"CST", -6},  {"CDT", -5},  {"MST", -7},  {"MDT", -6},  {"PST", -8},  {"PDT", -7},
             {"CET", 1},   {"CEST", 2},  {"WET", 0},   {"WEST", 1},  {"EET", 2},   {"EEST", 3},
             {"MSK", 3},   {"SAST", 2},  {"HKT", 8},   {"SGT", 8},   {"JST", 9},   {"KST", 9},
             {"AWST", 8},  {"AEST", 10}, {"AEDT", 11}, {"NZST", 12}, {"NZDT", 13}, {"HST", -10},
             {"AKST", -9}, {"AKDT", -8}, {"BRT", -3}};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_flag(char c)
{
    return c == '0' || c == '-' || c == '_' || c == '^' || c == ':' || c == 'E' || c == 'O';
}

/* Takes up to `max` digits, and returns how many. */
static int take_digits(const char **text, int max, int *value)
{
    int count = 0;
    for (*value = 0; count < max && is_digit(**text); count++)
        *value = *value * 10 + *(*text)++ - '0';
    return count;
}

/* Takes a word that is one of the names, or its first three letters or more. Returns its place from
 * 1, or 0. */
static int take_name(const char **text, const char *const *names)
{
    size_t length = 0;
    while (isalpha((unsigned char)(*text)[length]))
        length++;
    for (int i = 0; length && names[i]; i++) {
        if ((**text | ' ') == *names[i] && !strncasecmp(*text, names[i], length) &&
            (length >= 3 || !names[i][length])) {
            *text += length;
            return i + 1;
        }
    }
    return 0;
}

static bool take_number(const char **text, char code, bool full, struct date *date)
{
    const struct number_code *number = &number_codes[(int)code];
    int *part = (int *)((char *)date + number->part);
    int digits = take_digits(text, number->max_digits, part);
    if (code == 'd')
        take_name(text, ordinals);
    date->has_day |= code == 'd' || code == 'j';
    if (code == 'j' && *part == 0) /* there is no such day */
        date->day = 0;
    if (part == &date->week)
        date->week_code = code;
    if (code == 'w' && *part == 0)
        *part = 7;
    if (code == 'o' && *part == 24)
        *part = 0;
    if (code == 'i' && *part <= 12) {
        *part = *part ? *part : 12;
        date->half = date->half ? date->half : 1;
    }
    if (part == &date->year && digits <= 2) {
        date->short_year = true;
        *part += *part < DATE_FIRST_YEAR % 100 ? 2000 : 1900;
    }
    return digits >= (full && code != 'K' ? number->max_digits : number->min_digits) &&
           !(code == 'K' && digits == 3);
}

static bool take_fraction(const char **text, struct date *date)
{
    const char *start = *text;
    for (double unit = 0.1; is_digit(**text); unit /= 10)
        date->second += unit * (*(*text)++ - '0');
    return *text > start;
}

/* With their fraction, unless the pattern goes on with that. */
static bool take_seconds(const char **text, bool full, char next, struct date *date)
{
    int whole, digits = take_digits(text, 2, &whole);
    date->second = whole;
    if ((**text == '.' || **text == ',') && **text != next) {
        ++*text;
        take_fraction(text, date);
    }
    return digits >= (full ? 2 : 1);
}

/* Takes am, p.m. or a single letter, if one comes next. */
static void take_half(const char **text, struct date *date)
{
    const char *at = *text;
    int half = (*at | ' ') == 'a' ? 1 : (*at | ' ') == 'p' ? 2 : 0;
    if (!half)
        return;
    size_t length = !strncasecmp(at + 1, ".m.", 3) ? 4 : (at[1] | ' ') == 'm' ? 2 : 1;
    if (isalpha((unsigned char)at[length]) || (length == 1 && (date->hour < 1 || date->hour > 12)))
        return;
    date->half = half;
    date->short_half = length == 1;
    *text += length;
}

/* Takes a short word in capitals, or a z, unless it names a month or a weekday. The first offset
 * that is found holds. */
static bool take_zone_name(const char **text, struct date *date)
{
    const char *name = *text, *word = name;
    size_t length = *name == 'z' ? 1 : strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (!length || length > MAX_ZONE_LETTERS || isalpha((unsigned char)name[length]) ||
        take_name(&word, months) || take_name(&word, weekdays))
        return false;
    for (size_t i = 0; i < COUNT(zones) && !date->zoned; i++) {
        date->zoned = !strncasecmp(name, zones[i].name, length) && !zones[i].name[length];
        date->zone = date->zoned ? 3600 * zones[i].hours : 0;
    }
    *text += length;
    return true;
}

/* Any of "Z", "UTC", "+01", "-05:00", "GMT+0100", "+0000 UTC" and "+0100 (CET)"; or nothing. */
static void take_zone(const char **text, struct date *date)
{
    take_zone_name(text, date);
    if ((**text == '+' || **text == '-') && is_digit((*text)[1])) {
        int sign = *(*text)++ == '-' ? -1 : 1, hours, minutes = 0;
        if (take_digits(text, 4, &hours) > 2) {
            minutes = hours % 100;
            hours /= 100;
        }
        if (**text == ':' && is_digit((*text)[1]) && is_digit((*text)[2])) {
            ++*text;
            take_digits(text, 2, &minutes);
        }
        date->zoned = hours < 24 && minutes < 60;
        date->zone = date->zoned ? sign * (3600 * hours + 60 * minutes) : 0;
    }
    const char *name = *text + (**text == ' ');
    const char *close = *name == '(' || *name == '[' ? strpbrk(name, ")]") : NULL;
    if (close)
        *text = close + 1;
    else if (name > *text && take_zone_name(&name, date))
        *text = name;
}

static bool take_clock(const char **text, struct date *date)
{
    if (!take_digits(text, 3, &date->hour) || *(*text)++ != ':' ||
        take_digits(text, 2, &date->minute) != 2)
        return false;
    if (**text == ':')
        *text = date_match(*text, ":%0S", date);
    if (*text && **text)
        *text = date_match(*text, " %p %Z", date);
    return *text;
}

/* A number of some unit since 1970. */
static bool take_offset(const char **text, char code, struct date *date)
{
    size_t sign = **text == '-', length = sign + strspn(*text + sign, "0123456789.");
    double count = 0;
    bool found = number_parse(*text, length, false, &count);
    *text += length;
    date->year = 1970;
    date->zoned = code != 'J';
    date->offset = code == 'J'   ? round((count - SHEET_DAYS_TO_1970) * SECONDS_PER_DAY)
                   : code == 'Q' ? count / 1000
                                 : count;
    return found;
}

/* A code in a pattern, and what stands around it. */
struct code {
    unsigned char letter;
    bool full;  /* a number must have all its digits */
    bool glued; /* a digit stands before it in the text */
    char next;  /* in the pattern */
};

static const char *match(const char *text, const char *pattern, char next, struct date *date);

static bool take_code(const char **text, struct code code, struct date *date)
{
    const char *start = *text;
    if (code.letter >= CODES)
        return false;
    if (number_codes[code.letter].max_digits)
        return take_number(text, (char)code.letter, code.full, date);
    if (aliases[code.letter])
        return (*text = match(*text, aliases[code.letter], code.next, date));
    switch (code.letter) {
    case 'a':
        return (date->weekday = take_name(text, weekdays));
    case 'b':
        return (date->month = take_name(text, months));
    case 'p':
        take_half(text, date);
        return true;
    case 'S':
        return take_seconds(text, code.full, code.next, date);
    case 'f':
        return take_fraction(text, date);
    case 'Z':
        take_zone(text, date);
        return true;
    case 'X':
        return take_clock(text, date);
    case 's':
    case 'Q':
    case 'J':
        return take_offset(text, (char)code.letter, date);
    case '~':
        *text += strspn(*text, ".,-/ ");
        return *text > start || !code.glued || !is_digit(**text);
    case ',':
        return (*text += strspn(*text, ", :_")) > start;
    default:
        return code.letter == '%' && *(*text)++ == '%';
    }
}

/* Moves the pattern from a % to its code's letter. A number that directly follows a digit needs all
 * its digits, or 2024111 would be a date. */
static struct code read_code(const char **pattern, bool glued)
{
    struct code code = {.full = *++*pattern == '0' || glued, .glued = glued};
    while (is_flag(**pattern))
        ++*pattern;
    code.letter = (unsigned char)**pattern;
    code.next = (*pattern)[code.letter != 0];
    return code;
}

/* `next` follows the pattern, if that is part of a longer one. */
static const char *match(const char *text, const char *pattern, char next, struct date *date)
{
    for (const char *start = text; *pattern; pattern++) {
        if (*pattern == '%') {
            struct code code = read_code(&pattern, text > start && is_digit(text[-1]));
            code.next = (char)(code.next ? code.next : next);
            if (!take_code(&text, code, date))
                return NULL;
        } else if (*pattern == ' ') {
            while (*text == ' ')
                text++;
        } else if (*text == *pattern ||
                   tolower((unsigned char)*text) == tolower((unsigned char)*pattern)) {
            text++;
        } else {
            return NULL;
        }
    }
    return text;
}

const char *date_match(const char *text, const char *pattern, struct date *date)
{
    return match(text, pattern, '\0', date);
}

const char *date_unknown_code(const char *pattern)
{
    for (const char *at = strchr(pattern, '%'); at; at = strchr(pattern + 1, '%')) {
        pattern = at;
        unsigned char code = read_code(&pattern, false).letter;
        if (!code || code >= CODES ||
            !(number_codes[code].max_digits || aliases[code] || strchr(other_codes, code)))
            return at;
    }
    return NULL;
}

/* Our codes for the Java code at `java`, which is so many letters long; or NULL. Java's weeks and
 * its long names of zones depend on the writer's country, which a file does not give. */
static const char *java_code(const char *java, size_t times)
{
    static const char *const codes[CODES] = {
        ['G'] = "AD", ['y'] = "%Y", ['Y'] = "%G", ['M'] = "%m", ['L'] = "%m",
        ['d'] = "%d", ['D'] = "%j", ['E'] = "%a", ['u'] = "%u", ['H'] = "%H",
        ['k'] = "%o", ['h'] = "%i", ['K'] = "%i", ['m'] = "%M", ['s'] = "%S",
        ['S'] = "%f", ['a'] = "%p", ['z'] = "%Z", ['Z'] = "%Z", ['X'] = "%Z"};
    if ((*java == 'y' || *java == 'Y') && times <= 2)
        return isalpha((unsigned char)java[times]) ? "%y" : "%K";
    if ((*java == 'M' || *java == 'L') && times >= 3)
        return "%b";
    return *java == 'z' && times >= 4 ? NULL : codes[(int)*java];
}

char *date_pattern_from_java(const char *java, const char **unknown)
{
    struct buffer pattern = {0};
    bool quoted = false;
    for (size_t times; *java; java += times) {
        bool is_code = !quoted && isalpha((unsigned char)*java);
        times = is_code ? strspn(java, (char[]){*java, 0}) : 1 + !strncmp(java, "''", 2);
        if (is_code && !java_code(java, times)) {
            buffer_free(&pattern);
            *unknown = java;
            return NULL;
        }
        if (is_code)
            buffer_add_text(&pattern, java_code(java, times));
        else if (*java == '\'' && times == 1)
            quoted = !quoted;
        else
            buffer_add_text(&pattern, *java == '%' ? "%%" : (char[]){*java, 0});
    }
    return buffer_text(&pattern);
}
