/* From a column's text to seconds since 1970, and whether the day or the month comes first. */
#include "data/column_types.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool parse_label(const struct labelled_column *labelled, size_t id, struct date *date)
{
    const char *text = labels_text(labelled->column->labels, id);
    return date_parse(text, strlen(text), date);
}

/* A program that quotes every field also quotes NA. */
static bool is_quoted_missing(const char *text, const struct missing *missing)
{
    return missing_matches(missing, (struct field){text, (uint32_t)strlen(text)}, false);
}

/* Nine tenths have the form of dates, and most of those exist; or all, if the form is a weak one.
 */
bool date_column_recognise(const struct labelled_column *labelled)
{
    const struct labels *labels = labelled->column->labels;
    struct missing missing = missing_from(labelled->dataset->schema.missing);
    size_t rows = labelled->present, formed = 0, real = 0, weak = 0;
    for (size_t id = 0; id < labels_count(labels); id++) {
        struct date date;
        if (parse_label(labelled, id, &date)) {
            formed += labelled->rows[id];
            real += isnan(date_seconds(&date, DATE_ORDER_UNKNOWN)) ? 0 : labelled->rows[id];
            weak += date.weak ? labelled->rows[id] : 0;
        } else if (is_quoted_missing(labels_text(labels, id), &missing)) {
            rows -= labelled->rows[id];
        }
    }
    missing_free(&missing);
    return 2 * weak > formed ? real == rows : 10 * formed >= 9 * rows && 2 * real > rows;
}

static const char *order_name(enum date_order order)
{
    return order == DATE_DMY ? "day" : "month";
}

/* What is wrong with a date that does not exist in its column's order, until the next call. */
static const char *complain(const struct date *date, const char *whose)
{
    static char text[160];
    if (isnan(date_seconds(date, DATE_ORDER_UNKNOWN)))
        return "is a date or a time that does not exist";
    snprintf(text, sizeof text, "has the %s first, unlike %s; mend it, or see --date-order",
             order_name(date_proven_order(date)), whose);
    return text;
}

/* The first date that proves an order sets it. */
static void find_order(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    size_t doubtful = NOT_FOUND;
    for (size_t id = 0; id < labels_count(column->labels) && !column->date_order; id++) {
        struct date date;
        if (!parse_label(labelled, id, &date) || isnan(date_seconds(&date, DATE_ORDER_UNKNOWN)))
            continue;
        column->date_order = date_proven_order(&date);
        doubtful = doubtful == NOT_FOUND && date_is_ambiguous(&date) ? id : doubtful;
    }
    if (column->date_order || doubtful == NOT_FOUND)
        return;
    column->date_order = DATE_MDY;
    warning(
        "%s: no date shows whether the day or the month comes first, as in \"%.80s\"; the month "
        "is taken, and --date-order dmy or mdy decides",
        column_title(column), labels_text(column->labels, doubtful));
}

void date_column_convert(const struct labelled_column *labelled)
{
    struct column *column = labelled->column;
    struct dataset *dataset = labelled->dataset;
    struct missing missing = missing_from(dataset->schema.missing);
    double *seconds = allocate(labels_count(column->labels), sizeof *seconds);
    find_order(labelled);
    for (size_t id = 0; id < labels_count(column->labels); id++) {
        struct date date;
        bool formed = parse_label(labelled, id, &date);
        seconds[id] = formed ? date_seconds(&date, column->date_order) : NAN;
        if (isnan(seconds[id]) && !is_quoted_missing(labels_text(column->labels, id), &missing))
            counts_refuse(labelled->counts, column, id,
                          formed ? complain(&date, "the rest of its column")
                                 : "is not a date; mend it, or give --missing or --categorical");
    }
    for (size_t row = 0; row < dataset->rows; row++) {
        double id = dataset_value(dataset, row, column);
        if (!isnan(id))
            grid_set(&dataset->inputs, row, column->slot, seconds[(size_t)id]);
    }
    labels_free(column->labels);
    free(column->labels);
    column->labels = NULL;
    missing_free(&missing);
    free(seconds);
}

/* Where neither the model nor the user has an order, the lines that the layout was detected from
 * may prove one. */
void date_column_start(struct binder *binder, struct bound_column *bound)
{
    struct field field;
    for (size_t row = 0; row < SAMPLE_LINES / 2 && !bound->date_order &&
                         table_sample_field(binder->table, row, bound->at, &field);
         row++) {
        struct date date;
        const char *text = field_text(field, &binder->text);
        if (date_parse(text, strlen(text), &date))
            bound->date_order = date_proven_order(&date);
    }
}

/* A guess holds from then on, so that a date against it is an error. */
static void learn_order(const struct binder *binder, struct bound_column *bound,
                        const struct date *date)
{
    const struct table *table = binder->table;
    bound->date_order = date_proven_order(date);
    if (!date_is_ambiguous(date))
        return;
    bound->date_order = DATE_MDY;
    warning("%s:%" PRIu64
            ": %s: \"%.80s\" is taken with the month first; --date-order dmy or mdy decides",
            table_file_name(table), table_line(table), table_column_title(table, bound->at),
            binder->text.data);
}

double date_column_parse(struct binder *binder, struct bound_column *bound)
{
    struct table *table = binder->table;
    const char *text = binder_text(binder, bound);
    struct date date;
    if (!text || is_quoted_missing(text, table_rules(table)->missing))
        return NAN;
    if (!date_parse(text, strlen(text), &date)) {
        table_reject_row(table, bound->at, "\"%.80s\" is not a date", text);
        return NAN;
    }
    if (!bound->date_order)
        learn_order(binder, bound, &date);
    double seconds = date_seconds(&date, bound->date_order);
    if (isnan(seconds))
        table_reject_row(table, bound->at, "\"%.80s\" %s", text,
                         complain(&date, "the dates before it"));
    return seconds;
}
