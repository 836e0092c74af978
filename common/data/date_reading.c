#include "data/date_reading.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

#define DAYS_PER_MONTH 30.436875

enum reading { DAY_FIRST, MONTH_FIRST, YEAR_FIRST, READINGS, NO_READING = READINGS };

enum {
    MAX_OTHER_LABELS = 10, /* with more labels than that before its dates, a column has none */
    LATEST_START = 2039, /* short years that would all lie after it belong to the century before */
    MIN_CENTURY_GAP = 5, /* of years that no date has, to show where a century begins */
};

/* What a column's dates show. */
struct survey {
    size_t open, short_open; /* dates whose order is open; those with a year of two digits */
    bool dashes;             /* part them, as is usual where the year is first */
    size_t misfits[READINGS];
    enum date_order proven;        /* by the first date that proves one */
    size_t doubtful;               /* the first label that is another day in the other order */
    size_t first_short;            /* the first label with a year of two digits */
    bool short_years[2][100];      /* that occur, by whether the year comes first */
    int first_long, last_long;     /* of the years with four digits */
    size_t zones[DATE_ZONE_CODES]; /* how many dates have each offset */
};

static bool parse(const struct column *column, size_t id, struct date *date)
{
    return date_parse(labels_text(column->labels, id), column->spelling.date_formats, date);
}

static double seconds_as(struct date date, enum reading reading)
{
    if (reading == YEAR_FIRST && !date_put_year_first(&date))
        return NAN;
    return date_seconds(&date, reading == DAY_FIRST ? DATE_DMY : DATE_MDY_DOTS);
}

static void survey_order(struct survey *survey, const struct date *date, size_t id)
{
    survey->open++;
    survey->dashes |= date->separator == '-';
    survey->short_open += date->short_year;
    for (enum reading reading = 0; reading < READINGS; reading++)
        survey->misfits[reading] += isnan(seconds_as(*date, reading)) != 0;
    if (!survey->proven && !isnan(date_seconds(date, DATE_ORDER_UNKNOWN)))
        survey->proven = date_proven_order(date);
    if (date_is_ambiguous(date))
        survey->doubtful = MIN(survey->doubtful, id);
}

static struct survey survey_dates(const struct column *column)
{
    struct survey survey = {.doubtful = NOT_FOUND, .first_short = NOT_FOUND, .first_long = 9999};
    for (size_t id = 0, dates = 0;
         id < labels_count(column->labels) && id - dates <= dates + MAX_OTHER_LABELS; id++) {
        struct date date;
        if (!parse(column, id, &date))
            continue;
        dates++;
        if (date.separator)
            survey_order(&survey, &date, id);
        survey.zones[date.zone / DATE_ZONE_STEP + DATE_ZONE_CODES / 2] += date.zoned && !date.clock;
        if (!date.short_year) {
            survey.first_long = MIN(survey.first_long, date.year);
            survey.last_long = MAX(survey.last_long, date.year);
        } else if (!date.century && !date.mail) {
            survey.first_short = MIN(survey.first_short, id);
            survey.short_years[0][date.year % 100] = true;
            survey.short_years[1][(date.separator ? date.day : date.year) % 100] = true;
        }
    }
    return survey;
}

/* The time between two dates: in months if they have the same day of the month, else in days. */
struct step {
    double length;
    bool months;
    bool usual_day; /* that day is the 1st, the 15th or the last */
};

/* The day of the month and the time, as in "-15T10:00:00". The last day of a month is "-01". */
static const char *day_and_time(double seconds, char text[DATE_TEXT_SIZE])
{
    const char *next = strrchr(date_format(seconds + SECONDS_PER_DAY, text), '-');
    return strncmp(next, "-01", 3) != 0 ? strrchr(date_format(seconds, text), '-') : next;
}

static struct step step_between(double from, double to)
{
    char a[DATE_TEXT_SIZE], b[DATE_TEXT_SIZE];
    const char *day = day_and_time(from, a);
    double days = (to - from) / SECONDS_PER_DAY;
    if (days < DAYS_PER_MONTH / 2 || strcmp(day, day_and_time(to, b)) != 0)
        return (struct step){days};
    return (struct step){round(days / DAYS_PER_MONTH), true,
                         !strncmp(day, "-01", 3) || !strncmp(day, "-15", 3)};
}

/* About how many bits it takes to write down the sorted dates. A step like the one before
 * is free. */
static double irregularity(const struct column *column, enum reading reading)
{
    double *seconds = allocate(labels_count(column->labels), sizeof *seconds), bits = 0;
    size_t count = 0;
    for (size_t id = 0; id < labels_count(column->labels); id++) {
        struct date date;
        if (parse(column, id, &date) && date.separator)
            count += !isnan(seconds[count] = seconds_as(date, reading));
    }
    sort_doubles(seconds, count);
    struct step before = {0};
    for (size_t i = 1; i < count; i++) {
        struct step step = step_between(seconds[i - 1], seconds[i]);
        if (i > 1 && (step.length != before.length || step.months != before.months))
            bits += log2(1 + step.length * (step.months && !step.usual_day ? DAYS_PER_MONTH : 1));
        before = step;
    }
    free(seconds);
    return bits;
}

/* A few dates that do not exist are mistakes, and rule no usual reading out. */
static bool fits(const struct survey *survey, enum reading reading)
{
    if (reading == YEAR_FIRST)
        return survey->short_open && survey->misfits[reading] == survey->open - survey->short_open;
    if (survey->short_open && survey->misfits[reading] > MAX(1, survey->open / 10))
        return false;
    return survey->proven ? (survey->proven == DATE_DMY) == (reading == DAY_FIRST)
                          : reading == DAY_FIRST || survey->doubtful != NOT_FOUND;
}

/* The only reading that fits, or one that is more regular than chance explains. */
static enum reading most_regular(const struct column *column, const struct survey *survey)
{
    double bits[READINGS], next = INFINITY;
    enum reading best = DAY_FIRST;
    int count = fits(survey, DAY_FIRST) + fits(survey, MONTH_FIRST) + fits(survey, YEAR_FIRST);
    for (enum reading reading = 0; reading < READINGS; reading++) {
        bits[reading] = !fits(survey, reading) ? INFINITY
                        : count > 1            ? irregularity(column, reading)
                                               : 0;
        best = bits[reading] < bits[best] ? reading : best;
    }
    for (enum reading reading = 0; reading < READINGS; reading++)
        next = reading == best ? next : fmin(next, bits[reading]);
    return next > bits[best] + 6 + 3 * sqrt(bits[best]) ? best : NO_READING;
}

/* The reading that a column has been given, or that its labels prove. */
static enum reading shown_by(const struct column *column)
{
    if (column->spelling.year_first)
        return YEAR_FIRST;
    enum date_order order = column->date_order;
    if (!order && column->labels && !column->bags && column->role != ROLE_TARGET) {
        struct survey survey = survey_dates(column);
        if (survey.open && fits(&survey, YEAR_FIRST) && most_regular(column, &survey) == YEAR_FIRST)
            return YEAR_FIRST;
        order = survey.proven;
    }
    return !order ? NO_READING : order == DATE_DMY ? DAY_FIRST : MONTH_FIRST;
}

/* The reading that the other columns show, if they agree. */
static enum reading shown_by_others(const struct labelled_column *labelled,
                                    const struct survey *survey)
{
    const struct schema *schema = &labelled->dataset->schema;
    enum reading found = NO_READING;
    for (const struct column *other = schema->columns; other < schema->columns + schema->count;
         other++) {
        enum reading reading = other == labelled->column ? NO_READING : shown_by(other);
        if (reading == NO_READING || !fits(survey, reading))
            continue;
        if (found != NO_READING && found != reading)
            return NO_READING;
        found = reading;
    }
    return found;
}

static void decide_order(const struct labelled_column *labelled, const struct survey *survey)
{
    static const char *const parts[] = {
        [DAY_FIRST] = "day", [MONTH_FIRST] = "month", [YEAR_FIRST] = "year"};
    struct column *column = labelled->column;
    bool doubtful = !survey->proven && survey->doubtful != NOT_FOUND;
    column->date_order = survey->proven;
    if (!doubtful && !fits(survey, YEAR_FIRST))
        return;
    enum reading others = shown_by_others(labelled, survey);
    enum reading reading = others != NO_READING ? others : most_regular(column, survey);
    column->spelling.year_first = reading == YEAR_FIRST;
    if (reading == YEAR_FIRST || doubtful)
        column->date_order = reading == YEAR_FIRST  ? DATE_ORDER_UNKNOWN
                             : reading == DAY_FIRST ? DATE_DMY
                                                    : DATE_MDY;
    if (reading == NO_READING && doubtful)
        warning("%s: no date shows whether the day or the month comes first, as in \"%.80s\"; the "
                "month is taken, and --date-order dmy or mdy decides",
                column_title(column), labelled_text(labelled, survey->doubtful));
    else if (reading == NO_READING && survey->dashes)
        warning("%s: no date shows whether the year comes first or last, as in \"%.80s\"; it is "
                "taken last, and --date-order or --date-format %%y-%%m-%%d decides",
                column_title(column), labelled_text(labelled, survey->first_short));
    else if (reading == YEAR_FIRST || doubtful)
        note("%s: the %s is taken first, %s; --date-order or --date-format overrides that",
             column_title(column), parts[reading],
             others != NO_READING ? "as in another column" : "which suits its dates best");
}

/* Years of two digits form one stretch, which starts after the longest run of years that no date
 * has. That run must be clearly longer than the one around 1969. Returns the run's length. */
static int find_stretch(const bool years[100], int *first)
{
    int longest = 0;
    for (int i = 0, usual = -1; i < 100; i++) {
        int year = DATE_FIRST_YEAR + i, run = 0;
        if (!years[year % 100])
            continue;
        while (!years[(year - run - 1) % 100])
            run++;
        if (usual < 0 || (run > longest && run > 2 * usual)) {
            longest = run;
            *first = year;
        }
        usual = usual < 0 ? run : usual;
    }
    if (*first > LATEST_START || *first + 99 - longest >= DATE_FIRST_YEAR + 100)
        *first -= 100;
    return longest;
}

/* The hundred years have the column's dates in their middle, or else end with them. */
static void decide_century(const struct labelled_column *labelled, const struct survey *survey)
{
    struct spelling *spelling = &labelled->column->spelling;
    int first = survey->first_long, last = survey->last_long, unused = 100;
    if (first > last && survey->first_short != NOT_FOUND) {
        unused = find_stretch(survey->short_years[spelling->year_first], &first);
        last = first + 99 - unused;
    }
    spelling->first_year =
        first > last ? DATE_FIRST_YEAR : MAX(MAX((first + last + 1) / 2 - 50, last - 99), 1);
    if (survey->first_short != NOT_FOUND)
        (unused < MIN_CENTURY_GAP ? warning : note)(
            "%s has years of two digits, as in \"%.80s\"; they are taken as %d to %d, so for "
            "another century write four digits",
            column_title(labelled->column), labelled_text(labelled, survey->first_short),
            spelling->first_year, spelling->first_year + 99);
}

/* A date without an offset gets the commonest one. */
static void decide_zones(struct spelling *spelling, const struct survey *survey)
{
    int utc = DATE_ZONE_CODES / 2, commonest = utc;
    spelling->zones = survey->zones[utc] ? ZONES_UTC : ZONES_IGNORED;
    for (int code = 0; code < DATE_ZONE_CODES; code++) {
        if (survey->zones[code] && code != utc)
            spelling->zones = ZONES_LOCAL;
        commonest = survey->zones[code] > survey->zones[commonest] ? code : commonest;
    }
    spelling->zone = (commonest - utc) * DATE_ZONE_STEP;
}

void date_reading_decide(const struct labelled_column *labelled)
{
    struct survey survey = survey_dates(labelled->column);
    if (!labelled->column->date_order)
        decide_order(labelled, &survey);
    decide_century(labelled, &survey);
    decide_zones(&labelled->column->spelling, &survey);
}

double date_reading_value(const struct column *column, struct date date, enum date_order order)
{
    const struct spelling *spelling = &column->spelling;
    if (spelling->year_first)
        date_put_year_first(&date);
    if (spelling->first_year)
        date_set_century(&date, spelling->first_year);
    double clock = date_seconds(&date, order);
    int zone = date.zoned ? date.zone : spelling->zone;
    if (spelling->zones == ZONES_IGNORED)
        return clock;
    return spelling->zones == ZONES_UTC ? clock - zone : date_with_zone(clock - zone, zone);
}
