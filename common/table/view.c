#include "table/view.h"

#include "base/memory.h"
#include "table/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { TITLE_SIZE = 128 };

size_t table_use(struct table *table, size_t column, enum value_kind kind, struct labels *labels)
{
    struct scan_plan *plan = &table->reader->plan;
    plan->readers = grow(plan->readers, plan->count, sizeof *plan->readers);
    plan->readers[plan->count] = (struct value_reader){
        .column = column, .field = column + plan->layout.row_names, .kind = kind, .labels = labels};
    table->places = ++plan->count;
    return plan->count - 1;
}

size_t table_column_at(const struct table *table, size_t place)
{
    return table->reader->plan.readers[place].column;
}

struct value_reader *table_value_reader(const struct table *table, size_t place)
{
    return &table->reader->plan.readers[place];
}

const struct value_rules *table_rules(const struct table *table)
{
    return &table->reader->plan.rules;
}

const struct layout *table_layout(const struct table *table)
{
    return &table->reader->plan.layout;
}

size_t table_layout_number(const struct table *table)
{
    return table->reader->layouts;
}

bool table_starts_file(const struct table *table)
{
    return !table->reader->same_file;
}

size_t table_width(const struct table *table)
{
    return table->reader->plan.layout.width;
}

const char *table_name(const struct table *table, size_t column)
{
    return table->reader->plan.layout.header ? table->reader->plan.layout.names.at[column] : NULL;
}

size_t table_first_width(const struct table *table)
{
    return table->first_width;
}

const struct names *table_first_names(const struct table *table)
{
    return &table->reader->first_names;
}

struct declaration table_declaration(const struct table *table, size_t column)
{
    const struct declaration *declarations = table->reader->plan.layout.declarations;
    return declarations ? declarations[column] : (struct declaration){0};
}

bool table_sample_field(const struct table *table, size_t row, size_t column, struct field *field)
{
    const struct sample *sample = table->reader->sample;
    if (row >= sample->count)
        return false;
    *field = sample->records[row].fields.at[column + table->reader->plan.layout.row_names];
    return true;
}

const char *table_file_name(const struct table *table)
{
    return table->file_name;
}

size_t table_file_number(const struct table *table)
{
    return table->reader->file;
}

static bool is_scanned(const struct table *table)
{
    const struct table_reader *reader = table->reader;
    return reader->piece && reader->piece_line + table->line != reader->line;
}

uint64_t table_line(const struct table *table)
{
    return is_scanned(table) ? table->reader->piece_line + table->line : table->reader->line;
}

const char *table_record(const struct table *table, size_t *length)
{
    const struct table_reader *reader = table->reader;
    if (!is_scanned(table)) {
        *length = reader->length;
        return reader->record;
    }
    const uint32_t *start = &reader->piece->starts[table->line - 1];
    *length = start[1] - start[0];
    return reader->piece->text + start[0];
}

const struct field *table_fields(struct table *table)
{
    struct table_reader *reader = table->reader;
    if (reader->split_line != table_line(table)) {
        size_t length;
        const char *record = table_record(table, &length);
        fields_split(&reader->fields, record, record + length, reader->plan.layout.dialect);
        layout_fit(&reader->plan.layout, &reader->fields);
        reader->split_line = table_line(table);
    }
    return reader->fields.at + reader->plan.layout.row_names;
}

struct field table_field_or_none(struct table *table, size_t column)
{
    const struct layout *layout = &table->reader->plan.layout;
    const struct table_reader *reader = table->reader;
    struct field field;
    if (is_scanned(table)) {
        size_t length;
        const char *record = table_record(table, &length);
        if (reader->split_line != table_line(table) &&
            fields_pick(&field, column + layout->row_names, record, record + length,
                        layout->dialect))
            return field;
    } else if (table->problem && (column >= layout->width ||
                                  reader->fields.count != layout->width + layout->row_names ||
                                  memchr(reader->record, '\0', reader->length))) {
        return (struct field){""};
    }
    return table_fields(table)[column];
}

void table_copy_field(struct table *table, size_t column, struct writer *out)
{
    const struct scan_plan *plan = &table->reader->plan;
    const struct profile *profile = &plan->layout.profile;
    size_t field = column + plan->layout.row_names;
    writer_field(
        out, column == NOT_FOUND ? table_fields(table)[-1] : table_field_or_none(table, column),
        &table->hints.missing, (char)(field < profile->width ? profile->at[field].mark : '.'));
}

double table_row_weight(struct table *table)
{
    size_t length;
    const char *record = table_record(table, &length);
    if (!memchr(record, '{', length))
        return 1;
    table_fields(table);
    const char *text = table->reader->fields.weight;
    double weight = 1;
    if (text &&
        !(field_number((struct field){text, (uint32_t)strcspn(text, "}")}, false, &weight) &&
          weight >= 0 && isfinite(weight)))
        table_die(table, NOT_FOUND, "the weight in braces is not a number of 0 or more");
    return weight;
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
    char *text = table->reader->problem;
    int length =
        snprintf(text, MESSAGE_SIZE, "%.900s:%" PRIu64 ": ", table->file_name, table_line(table));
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
    die("%s", table->reader->problem);
}

void table_refuse(struct table *table, size_t column, const char *complaint)
{
    struct field field = field_inside(table_fields(table)[column]);
    table_die(table, column, "\"%.*s\" %s", clipped(field.length), field.text, complaint);
}

void table_reject_row(struct table *table, size_t column, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    format_problem(table, column, format, values);
    va_end(values);
    table->problem = table->reader->problem;
    table->stop = table->line; /* so that table_advance clears it */
    if (!table->tolerant)
        die("%s", table->problem);
}
