#include "data/date_column.h"

#include "base/memory.h"
#include "data/date_reading.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define SECONDS_PER_YEAR (365.2425 * SECONDS_PER_DAY)

enum { GLANCE_ROWS = 20 };

/* Why a column may be thought to hold dates. */
enum ground { BY_VALUES, BY_NAME, BY_OPTION };

/* Spellings that one value cannot prove, such as syslog's, which has no year. A column may have one
 * of them, if there is ground enough and its dates lie in these years. */
static const struct implied_format {
    const char *pattern;
    enum ground ground;
    double first_year, last_year;
} implied_formats[] = {
    {"%b %d %X", BY_VALUES, 0, 9999},      {"%m/%Y", BY_VALUES, 1900, 2100},
    {"%b-%0y", BY_VALUES, 0, 9999},        {"%Y%m%d", BY_NAME, 1800, 2200},
    {"%Y%m", BY_NAME, 1900, 2100},         {"%Y%m%d%H%M", BY_NAME, 1800, 2200},
    {"%Y%m%d%H%M%S", BY_NAME, 1800, 2200}, {"%s", BY_NAME, 1980, 2100},
    {"%Q", BY_NAME, 1980, 2100},           {"%Y", BY_OPTION, 1000, 2999},
    {"%J", BY_OPTION, 1900, 2200},         {"%s", BY_OPTION, 1800, 2200},
    {"%Q", BY_OPTION, 1800, 2200},
};

/* A short word counts only as the name's last one: created_at, createdAt, ts. */
static bool name_says_date(const char *name)
{
    static const char *const words[] = {"date", "time", "stamp", "epoch"};
    static const char *const last_words[] = {"at", "day", "dt", "ts"};
    static const char *const whole_names[] = {"month", "yearmonth", "year_month", "period"};
    for (size_t i = 0; i < COUNT(whole_names) && name; i++)
        if (!strcasecmp(name, whole_names[i]))
            return true;
    for (const char *at = name; at && *at; at++) {
        bool starts_word = at == name || !isalpha((unsigned char)at[-1]) ||
                           (islower((unsigned char)at[-1]) && isupper((unsigned char)*at));
        for (size_t i = 0; i < COUNT(words); i++)
            if (!strncasecmp(at, words[i], strlen(words[i])))
                return true;
        for (size_t i = 0; i < COUNT(last_words) && starts_word; i++)
            if (!strcasecmp(at, last_words[i]))
                return true;
    }
    return false;
}

static bool has_format(const char *text, const struct implied_format *format)
{
    struct date date;
    if (!date_parse_as(text, format->pattern, &date))
        return false;
    double year = 1970 + date_seconds(&date, DATE_ORDER_UNKNOWN) / SECONDS_PER_YEAR;
    return year >= format->first_year - 1 && year < format->last_year + 1;
}

/* Under %s every small number lies near 1970, so for a user's format those years prove nothing. */
bool date_column_is_suspected(const struct dataset *dataset, const struct column *column,
                              struct list formats)
{
    bool named = name_says_date(column->name), found = false;
    size_t rows = named || formats.count ? dataset->rows : 0;
    for (size_t row = 0, seen = 0; row < rows && seen < GLANCE_ROWS; row++) {
        char text[DATE_TEXT_SIZE];
        double value = dataset_value(dataset, row, column);
        seen += !isnan(value);
        snprintf(text, sizeof text, "%.15g", value);
        for (size_t i = 0; i < COUNT(implied_formats) && named; i++)
            found |= implied_formats[i].ground == BY_NAME && has_format(text, &implied_formats[i]);
        for (size_t i = 0; i < formats.count; i++)
            found |=
                has_format(text, &(struct implied_format){formats.at[i], BY_VALUES, 1975, 2100}) ||
                has_format(text, &(struct implied_format){formats.at[i], BY_VALUES, 1900, 1965});
    }
    return found;
}

/* The rows that have the format; or 0, as soon as they are known to be fewer than `min`. */
static size_t count_format(const struct labelled_column *labelled, struct implied_format format,
                           size_t min)
{
    size_t rows = labelled->present;
    for (size_t id = 0; id < labelled->count && rows >= min; id++)
        if (labelled->rows[id] && !has_format(labelled_text(labelled, id), &format))
            rows -= labelled->rows[id];
    return rows >= min ? rows : 0;
}

static bool parse_label(const struct labelled_column *labelled, size_t id, struct date *date)
{
    return labelled->rows[id] &&
           date_parse(labelled_text(labelled, id), labelled->column->spelling.date_formats, date);
}

/* Counts of rows, by the formats that the column has so far. */
struct tally {
    size_t formed, real, weak;
    bool past_midnight;
};

/* It stops early where the column cannot be one of dates. */
static struct tally tally_labels(const struct labelled_column *labelled)
{
    struct tally tally = {0};
    size_t others = 0, max_others = labelled->column->declared ? SIZE_MAX : labelled->present / 10;
    for (size_t id = 0; id < labelled->count && others <= max_others; id++) {
        size_t rows = labelled->rows[id];
        struct date date;
        if (!parse_label(labelled, id, &date)) {
            others += rows;
            continue;
        }
        double seconds = date_seconds(&date, DATE_ORDER_UNKNOWN);
        if (isnan(seconds) && date_put_year_first(&date))
            seconds = date_seconds(&date, DATE_ORDER_UNKNOWN);
        tally.formed += rows;
        tally.real += isnan(seconds) ? 0 : rows;
        tally.weak += date.weak || date.clock ? rows : 0;
        tally.past_midnight |= date.clock && date.hour > 23 && seconds > SECONDS_PER_DAY;
    }
    return tally;
}

/* The column gets those of the user's formats that it has, the commonest first: a date that fits
 * two is then read as the rest of its column is. */
static void take_given_formats(const struct labelled_column *labelled)
{
    struct list given = labelled->date_formats;
    size_t *rows = allocate(given.count, sizeof *rows);
    for (size_t i = 0; i < given.count; i++)
        rows[i] =
            count_format(labelled, (struct implied_format){given.at[i], .last_year = 9999}, 1);
    for (size_t taken = 0; taken < given.count; taken++) {
        size_t best = 0;
        for (size_t i = 1; i < given.count; i++)
            best = rows[i] > rows[best] ? i : best;
        if (rows[best])
            column_add_date_format(labelled->column, given.at[best]);
        rows[best] = 0;
    }
    free(rows);
}

/* The one that most rows have. Any number is some time since 1970, so a format that needs an option
 * does not replace one that nearly fits. */
static const char *find_implied_format(const struct labelled_column *labelled, size_t min_rows)
{
    const struct column *column = labelled->column;
    enum ground ground = column->declared               ? BY_OPTION
                         : name_says_date(column->name) ? BY_NAME
                                                        : BY_VALUES;
    const char *best = NULL;
    for (size_t i = 0; i < COUNT(implied_formats); i++) {
        const struct implied_format *format = &implied_formats[i];
        size_t rows = format->ground <= ground ? count_format(labelled, *format, min_rows) : 0;
        if (rows && !(best && format->ground == BY_OPTION &&
                      is_nearly_all(min_rows - 1, labelled->present))) {
            best = format->pattern;
            min_rows = rows + 1;
        }
    }
    return best;
}

/* Gives the column the formats that read most of it, if the usual spellings do no better. */
static struct tally choose_formats(const struct labelled_column *labelled)
{
    struct list *formats = &labelled->column->spelling.date_formats;
    struct tally usual = tally_labels(labelled);
    if (formats->count) /* the file has declared one */
        return usual;
    take_given_formats(labelled);
    size_t enough = labelled->present * (labelled->column->declared ? 5 : 9) / 10;
    const char *implied =
        formats->count ? NULL : find_implied_format(labelled, MAX(usual.real, enough));
    if (implied)
        column_add_date_format(labelled->column, implied);
    struct tally own = formats->count ? tally_labels(labelled) : usual;
    if (own.real >= usual.real)
        return own;
    options_free_list(formats);
    return usual;
}

/* Nearly all have the form of dates, and most of those exist; nearly all, if the form is a weak
 * one. Clock times that pass midnight are durations. */
bool date_column_recognise(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    struct tally tally = choose_formats(labelled);
    size_t rows = labelled->present;
    bool weak = 2 * tally.weak > tally.formed || column->type == TYPE_NUMBER;
    if (column->declared || (is_nearly_all(weak ? tally.real : tally.formed, rows) &&
                             2 * tally.real > rows && !tally.past_midnight))
        return true;
    options_free_list(&column->spelling.date_formats);
    return false;
}

/* What is wrong with a date that does not exist in its column's order. */
static const char *complain(const struct date *date)
{
    if (isnan(date_seconds(date, DATE_ORDER_UNKNOWN)))
        return "is a date or a time that does not exist";
    return date_proven_order(date) == DATE_DMY
               ? "has the day first, unlike its column; correct it, or see --date-order"
               : "has the month first, unlike its column; correct it, or see --date-order";
}

void date_column_convert(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    double *seconds = allocate(labelled->count, sizeof *seconds);
    date_reading_decide(labelled);
    for (size_t id = 0; id < labelled->count; id++) {
        struct date date;
        bool formed = parse_label(labelled, id, &date);
        seconds[id] = formed ? date_reading_value(column, date, column->date_order) : NAN;
        if (isnan(seconds[id]) && labelled->rows[id])
            labelled_refuse(labelled, id,
                            formed ? complain(&date)
                                   : "is not a date; correct it, or give --missing, --date-format "
                                     "or --categorical");
    }
    labelled_replace(labelled, seconds);
}

/* The pattern that an ARFF file declares comes before the model's. An older model gets the date as
 * it got those in its training. */
static bool parse_field(const struct column *column, const struct table *table, size_t at,
                        const char *text, struct date *date)
{
    const struct spelling *spelling = &column->spelling;
    const char *declared = spelling->format >= 3 ? table_declaration(table, at).date_pattern : NULL;
    if (!(declared && date_parse_as(text, declared, date)) &&
        !date_parse(text, spelling->date_formats, date))
        return false;
    if (spelling->year_first)
        date_put_year_first(date);
    date->clock &= spelling->format >= 3;
    date->has_day &= spelling->format >= 4;
    date->half = spelling->format < 4 && date->short_half ? 0 : date->half;
    return true;
}

enum date_order date_column_order(const struct column *column, const struct table *table, size_t at)
{
    enum date_order order = DATE_ORDER_UNKNOWN;
    struct buffer text = {0};
    struct field field;
    for (size_t row = 0;
         row < SAMPLE_LINES / 2 && !order && table_sample_field(table, row, at, &field); row++) {
        struct date date;
        if (parse_field(column, table, at, field_text(field, &text), &date))
            order = date_proven_order(&date);
    }
    buffer_free(&text);
    return order;
}

double date_column_parse(const struct column *column, struct table *table, size_t at,
                         const char *text, enum date_order *order)
{
    struct date date;
    if (missing_matches(table_rules(table)->missing, field_of(text), false))
        return NAN;
    if (!parse_field(column, table, at, text, &date)) {
        table_reject_row(table, at, "\"%.80s\" is not a date", text);
        return NAN;
    }
    *order = *order ? *order : date_proven_order(&date);
    if (!*order && date_is_ambiguous(&date)) {
        *order = DATE_MDY; /* it holds from now on, so that a date against it is an error */
        warning("%s:%" PRIu64
                ": %s: \"%.80s\" is taken with the month first; --date-order dmy or mdy decides",
                table_file_name(table), table_line(table), table_column_title(table, at), text);
    }
    double seconds = date_reading_value(column, date, *order);
    if (isnan(seconds))
        table_reject_row(table, at, "\"%.80s\" %s", text, complain(&date));
    return seconds;
}
