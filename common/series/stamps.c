#include "series/stamps.h"

#include "base/memory.h"
#include "data/date_column.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define LAST_TIME 253402300800.0

enum { GLANCE_ROWS = 200, WITNESS_ROWS = 2000, STAMP_SIZE = 128 };

/* A dataset with one row for each different text of a column, in which training's own rules find
 * the formats of the dates and the order of day and month. */
struct spellings {
    struct column column;
    struct dataset dataset;
    struct column_counts counts;
    struct labelled_column labelled;
    uint32_t *ids; /* of the table's rows */
};

static void gather(struct spellings *spellings, const struct text_table *table, size_t column,
                   size_t rows)
{
    struct labels *labels = allocate(1, sizeof *labels);
    *spellings = (struct spellings){
        .column = table->columns[column],
        .dataset = {.schema = {.columns = &spellings->column, .count = 1, .slots = 1},
                    .inputs = grid_empty(1)},
        .ids = text_table_ids(table, rows, &column, 1, &labels->dict)};
    size_t count = labels_count(labels);
    spellings->column.labels = labels;
    spellings->column.slot = 0;
    spellings->column.declared = spellings->column.type == TYPE_DATE;
    spellings->column.type = spellings->column.declared ? TYPE_DATE : TYPE_CATEGORY;
    spellings->labelled = (struct labelled_column){.dataset = &spellings->dataset,
                                                   .column = &spellings->column,
                                                   .counts = &spellings->counts,
                                                   .date_formats = table->config->date_formats,
                                                   .rows = allocate(count, sizeof(uint32_t)),
                                                   .count = count};
    for (size_t id = 0; id < count; id++) {
        grid_add(&spellings->dataset.inputs, &(double){(double)id});
        spellings->labelled.rows[id] = !escape_looks_missing(labels_text(labels, id));
        spellings->labelled.present += spellings->labelled.rows[id];
    }
    spellings->dataset.rows = count;
}

static void release(struct spellings *spellings)
{
    if (spellings->column.labels)
        labels_free(spellings->column.labels);
    free(spellings->column.labels);
    free(spellings->labelled.rows);
    const struct grid *grid = &spellings->dataset.inputs;
    for (size_t block = 0; block << grid->shift < grid->rows; block++)
        free(grid->blocks[block].values);
    free(grid->blocks);
}

/* Times without a day, such as 12:30, may be durations, so only --time makes them the time. */
size_t stamps_find_column(const struct text_table *table, size_t from)
{
    for (size_t column = from; column < table->width; column++) {
        struct spellings spellings;
        struct date date;
        gather(&spellings, table, column, MIN(table->count, GLANCE_ROWS));
        bool found = column != table->target && date_column_recognise(&spellings.labelled) &&
                     !date_parse_as(labelled_text(&spellings.labelled, 0), "%X", &date);
        free(spellings.ids);
        release(&spellings);
        if (found)
            return column;
    }
    return NOT_FOUND;
}

size_t stamps_find_years(const struct text_table *table)
{
    double year;
    for (size_t column = 0; column < table->width; column++)
        if (column != table->target && table->columns[column].name &&
            !strcasecmp(table->columns[column].name, "year") &&
            field_number(text_table_field(table, 0, column), false, &year))
            return column;
    return NOT_FOUND;
}

/* The first rows of the other columns may show whether the day or the month comes first. */
static void convert_dates(struct spellings *spellings, const struct text_table *table)
{
    struct column *others = duplicate(table->columns, table->width, sizeof *others);
    struct labels *labels = allocate(table->width, sizeof *labels);
    for (size_t i = 0; i < table->width; i++) {
        others[i].labels = &labels[i];
        if (i != spellings->column.position && i != table->target)
            free(text_table_ids(table, MIN(table->count, WITNESS_ROWS), &i, 1, &labels[i].dict));
    }
    spellings->dataset.schema.columns = others;
    spellings->dataset.schema.count = table->width;
    date_column_convert(&spellings->labelled);
    for (size_t i = 0; i < table->width; i++)
        labels_free(&labels[i]);
    free(labels);
    free(others);
}

static void read_dates(struct spellings *spellings, const struct text_table *table,
                       struct stamp *stamps)
{
    const struct spelling *spelling = &spellings->column.spelling;
    convert_dates(spellings, table);
    for (size_t id = 0; id < spellings->labelled.count; id++) {
        double value = dataset_value(&spellings->dataset, id, &spellings->column);
        stamps[id].time = spelling->zones == ZONES_LOCAL ? date_instant(value) : value;
        if (spelling->zones == ZONES_LOCAL && !isnan(value))
            stamps[id].zone = date_clock(value, spelling->zone) - stamps[id].time;
    }
}

static void read_numbers(const struct labelled_column *labelled, struct stamp *stamps)
{
    for (size_t id = 0; id < labelled->count; id++) {
        const char *text = labelled_text(labelled, id);
        stamps[id].time = NAN;
        if (labelled->rows[id] && !(number_parse(text, strlen(text), true, &stamps[id].time) &&
                                    isfinite(stamps[id].time)))
            labelled_refuse(labelled, id,
                            "is no number, and its column does not hold dates; correct it, or "
                            "give --date-format");
    }
}

/* The column is known to be the time, so 202403 is a month whatever the column's name. */
struct stamps stamps_read(const struct text_table *table, size_t column)
{
    struct spellings spellings;
    gather(&spellings, table, column, table->count);
    struct stamps stamps = {.column = column,
                            .distinct = allocate(spellings.labelled.count, sizeof(struct stamp)),
                            .count = spellings.labelled.count,
                            .ids = spellings.ids};
    spellings.column.name = "time";
    stamps.are_dates = date_column_recognise(&spellings.labelled);
    spellings.column.name = table->columns[column].name;
    if (stamps.are_dates)
        read_dates(&spellings, table, stamps.distinct);
    else
        read_numbers(&spellings.labelled, stamps.distinct);
    table->columns[column].spelling = spellings.column.spelling;
    release(&spellings);
    return stamps;
}

void stamps_free(struct stamps *stamps)
{
    free(stamps->distinct);
    free(stamps->ids);
}

/* Returns the length of the text. strftime would count %s from the local zone. */
static size_t spell(char text[STAMP_SIZE], const char *format, double clock)
{
    time_t seconds = (time_t)floor(clock);
    struct tm parts;
    if (!strcmp(format, "%s") || !strcmp(format, "%Q"))
        return (size_t)snprintf(text, STAMP_SIZE, "%.15g", format[1] == 's' ? clock : 1000 * clock);
    return gmtime_r(&seconds, &parts) ? strftime(text, STAMP_SIZE, format, &parts) : 0;
}

/* If `example` is the first clock time in this format, spells the second one alike. A zone after
 * the minutes or seconds is copied. */
static bool spell_like(char text[STAMP_SIZE], const char *format, struct field example,
                       const double clocks[2])
{
    size_t length = spell(text, format, clocks[0]);
    if (!length || length > example.length || memcmp(text, example.text, length) != 0 ||
        (length < example.length && !strstr(format, "%H:%M")))
        return false;
    size_t end = spell(text, format, clocks[1]);
    snprintf(text + end, STAMP_SIZE - end, "%.*s", (int)(example.length - length),
             example.text + length);
    struct date date;
    return date_parse(text, (struct list){(char **)&format, 1}, &date) &&
           date_seconds(&date, DATE_ORDER_UNKNOWN) == clocks[1];
}

void stamps_write_like(const struct stamps *stamps, const struct text_table *table, size_t row,
                       double time, struct writer *out)
{
    static const char *const usual[] = {"%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S",
                                        "%Y-%m",    "%Y-%m-%d %H:%M",    "%Y-%m-%dT%H:%M",
                                        "%Y%m%d"};
    if (!stamps->are_dates) {
        writer_digits(out, time, 15);
        return;
    }
    if (!(time < LAST_TIME))
        die("the rows to forecast would pass the year 9999; give a smaller --horizon");
    struct list own = table->columns[stamps->column].spelling.date_formats;
    struct field example = field_inside(text_table_field(table, row, stamps->column));
    struct stamp stamp = stamps_of_row(stamps, row);
    double clocks[] = {stamp.time + stamp.zone, time + stamp.zone};
    char text[STAMP_SIZE];
    bool found = false;
    for (size_t i = 0; i < own.count + COUNT(usual) && !found; i++)
        found = spell_like(text, i < own.count ? own.at[i] : usual[i - own.count], example, clocks);
    int minutes = abs((int)stamp.zone) / 60;
    if (!found && minutes)
        snprintf(text + spell(text, "%Y-%m-%dT%H:%M:%S", clocks[1]), sizeof "+999999:00",
                 "%c%02d:%02d", stamp.zone < 0 ? '-' : '+', minutes / 60, minutes % 60);
    else if (!found)
        date_format(clocks[1], text);
    writer_field(out, field_of(text), &(struct missing){0}, '.');
}
