/* The present row: its text, its fields, and messages about it. */
#include "table/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { TITLE_SIZE = 128 };

static bool is_scanned(const struct table *table)
{
    const struct table_progress *progress = table->progress;
    return progress->piece && progress->piece_line + table->line != progress->line;
}

uint64_t table_line(const struct table *table)
{
    return is_scanned(table) ? table->progress->piece_line + table->line : table->progress->line;
}

const char *table_record(const struct table *table, size_t *length)
{
    const struct table_progress *progress = table->progress;
    if (!is_scanned(table)) {
        *length = progress->length;
        return progress->record;
    }
    const uint32_t *start = &progress->piece->starts[table->line - 1];
    *length = start[1] - start[0];
    return progress->piece->text + start[0];
}

const struct field *table_fields(struct table *table)
{
    struct table_progress *progress = table->progress;
    if (progress->split_line != table_line(table)) {
        size_t length;
        const char *record = table_record(table, &length);
        fields_split(&progress->fields, record, record + length, table->plan.layout.dialect);
        layout_fit(&table->plan.layout, &progress->fields);
        progress->split_line = table_line(table);
    }
    return progress->fields.at + table->plan.layout.row_names;
}

struct field table_field_or_none(struct table *table, size_t column)
{
    const struct layout *layout = &table->plan.layout;
    const struct table_progress *progress = table->progress;
    struct field field;
    if (is_scanned(table)) {
        size_t length;
        const char *record = table_record(table, &length);
        if (progress->split_line != table_line(table) &&
            fields_pick(&field, column + layout->row_names, record, record + length,
                        layout->dialect))
            return field;
    } else if (table->problem && (column >= layout->width ||
                                  progress->fields.count != layout->width + layout->row_names ||
                                  memchr(progress->record, '\0', progress->length))) {
        return (struct field){""};
    }
    return table_fields(table)[column];
}

const char *table_column_title(const struct table *table, size_t column)
{
    static char title[TITLE_SIZE];
    const char *name = column < table_width(table) ? table_name(table, column) : NULL;
    snprintf(title, sizeof title, name && *name ? "column %zu \"%.80s\"" : "column %zu", column + 1,
             name);
    return title;
}

static void format_problem(const struct table *table, size_t column, const char *format,
                           va_list values)
{
    char *text = table->progress->problem;
    int length =
        snprintf(text, MESSAGE_SIZE, "%.900s:%" PRIu64 ": ", table->input.name, table_line(table));
    if (column != NOT_FOUND)
        length +=
            snprintf(text + length, TITLE_SIZE + 2, "%s: ", table_column_title(table, column));
    vsnprintf(text + length, (size_t)(MESSAGE_SIZE - length), format, values);
}

void table_die(const struct table *table, size_t column, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    format_problem(table, column, format, values);
    va_end(values);
    die("%s", table->progress->problem);
}

void table_refuse(struct table *table, size_t column, const char *complaint)
{
    struct field field = field_inside(table_fields(table)[column]);
    table_die(table, column, "\"%.*s\" %s", clipped(field.length), field.text, complaint);
}

void table_reject_layout(struct table *table, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    format_problem(table, NOT_FOUND, format, values);
    va_end(values);
    table->problem = table->progress->problem;
    if (!table->tolerant || !table->line_buffered || table->plan.layout.header)
        die("%s", table->problem);
}

void table_reject_row(struct table *table, size_t column, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    format_problem(table, column, format, values);
    va_end(values);
    table->problem = table->progress->problem;
    table->stop = table->line; /* so that table_advance clears it */
    if (!table->tolerant)
        die("%s", table->problem);
}
