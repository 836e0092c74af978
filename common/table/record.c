/* One record at a time: the reader's slow path, and all that it says about a row. */
#include "table/table_progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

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
        fields_split(&progress->fields, record, record + length, table->plan.layout.separator);
        layout_fit(&table->plan.layout, &progress->fields);
        progress->split_line = table_line(table);
    }
    return progress->fields.at + table->plan.layout.row_names;
}

struct field table_field_or_none(struct table *table, size_t column)
{
    const struct layout *layout = &table->plan.layout;
    if (table->problem && (column >= layout->width ||
                           table->progress->fields.count != layout->width + layout->row_names ||
                           memchr(table->progress->record, '\0', table->progress->length)))
        return (struct field){""};
    return table_fields(table)[column];
}

static void format_problem(const struct table *table, size_t column, const char *format,
                           va_list values)
{
    char *text = table->progress->problem;
    int length =
        snprintf(text, MESSAGE_SIZE, "%.900s:%" PRIu64 ": ", table->input.name, table_line(table));
    if (column != NOT_FOUND)
        length += snprintf(text + length, 40, "column %zu: ", column + 1);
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

PRINTF_LIKE(3) static void reject_row(struct table *table, size_t column, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    format_problem(table, column, format, values);
    va_end(values);
    table->problem = table->progress->problem;
    if (!table->tolerant)
        die("%s", table->problem);
}

static void check_comment(struct table *table, const char *line, const char *next)
{
    struct table_progress *progress = table->progress;
    const struct layout *layout = &table->plan.layout;
    const char *word = fields_comment(line);
    if (progress->warned_comment || is_blank(*word) || is_line_end(*word) ||
        !fields_split(&progress->fields, line, next, layout->separator) ||
        !layout_fit(layout, &progress->fields))
        return;
    warning("%s:%" PRIu64 ": skipped as a comment, like any later line that starts with #; if it "
            "is data, put its first field in double quotes",
            table->input.name, progress->line);
    progress->warned_comment = true;
}

/* Splits the record at the front of the input, reading on while quotes are open. Returns its line
 * end, or NULL if they never close. */
static const char *split(struct table *table)
{
    struct input *input = &table->input;
    for (bool more = true;;) {
        size_t have = (size_t)(input->end - input->at);
        const char *line = line_unmarked(input->at);
        const char *end = table->line_buffered ? line_end(line) + 1 : input->end;
        end = fields_split(&table->progress->fields, line, end, table->plan.layout.separator);
        if (end || !more || table->line_buffered || have > INPUT_LONGEST_LINE)
            return end;
        more = input_need(input, 2 * have);
    }
}

static void convert(struct table *table)
{
    struct table_progress *progress = table->progress;
    for (size_t i = 0; i < table->plan.count; i++) {
        struct value_reader *reader = &table->plan.readers[i];
        struct field field = progress->fields.at[reader->field];
        const char *error = value_read(reader, &table->plan.rules, field, &progress->values[i]);
        if (error) {
            field = field_inside(field);
            reject_row(table, reader->column, "\"%.*s\" %s%s", clipped(field.length), field.text,
                       error,
                       progress->any_rows || table->plan.layout.header
                           ? ""
                           : "; if this line names the columns, give --header");
            return;
        }
        if (reader->respelled && !progress->noted_spelling) {
            note("%s:%" PRIu64 ": column %zu: the label %s is spelled in two ways, which count as "
                 "one",
                 table->input.name, progress->line, reader->column + 1, reader->respelled);
            progress->noted_spelling = true;
        }
    }
}

static void read_row(struct table *table)
{
    struct table_progress *progress = table->progress;
    const struct layout *layout = &table->plan.layout;
    const char *end = split(table);
    progress->record = line_unmarked(table->input.at);
    progress->length =
        (size_t)(line_after(end ? end : line_end(progress->record)) - progress->record);
    progress->split_line = progress->line;

    if (memchr(progress->record, '\0', progress->length))
        reject_row(table, NOT_FOUND, "%s", input_binary_problem);
    else if (!end)
        reject_row(table, NOT_FOUND, "a double quote is not closed");
    else if (progress->fields.too_many)
        reject_row(table, NOT_FOUND, "the row is wider than the limit of 1,000,000 columns");
    else if (!layout_fit(layout, &progress->fields))
        reject_row(table, NOT_FOUND, "%zu field%s, but the table has %zu%s", progress->fields.count,
                   plural((double)progress->fields.count), layout->width + layout->row_names,
                   progress->separator ? "" : "; if the separator was mistaken, give --separator");
    else if (!table->problem)
        convert(table);
    input_consume(&table->input, progress->record + progress->length);
}

/* The header's names, in another order or written in another way. */
static bool restates_header(struct table *table, const char *line, const char *end)
{
    const struct layout *layout = &table->plan.layout;
    struct fields *fields = &table->progress->fields;
    const char *names = fields_comment(line) ? fields_comment(line) : line;
    table->progress->split_line = 0;
    return layout->signature && fields_split(fields, names, end + 1, layout->separator) &&
           fields_signature(fields) == layout->signature;
}

enum record_kind record_read(struct table *table)
{
    const struct layout *layout = &table->plan.layout;
    const char *line = line_unmarked(table->input.at), *end = line_end(line);
    bool repeated = layout_repeats_header(layout, line, (size_t)(end - line));

    table->progress->line = table->input.lines + 1;
    if (!repeated && layout->header &&
        (sample_same_opening(layout->header, line) || restates_header(table, line, end)))
        return RECORD_HEADER;
    if (!repeated && !fields_comment(line) && !fields_line_is_empty(line, layout->separator)) {
        read_row(table);
        return RECORD_ROW;
    }
    input_refuse_binary(&table->input, line, (size_t)(end - line));
    if (!repeated && fields_comment(line))
        check_comment(table, line, line_after(end));
    input_consume(&table->input, line_after(end));
    return RECORD_SKIPPED;
}
