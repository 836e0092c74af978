/* From a detected layout to the plan by which its rows are read. */
#include "table/reader.h"

#include "base/memory.h"

#include <stdlib.h>

size_t table_use(struct table *table, size_t column, enum value_kind kind, struct labels *labels)
{
    struct scan_plan *plan = &table->plan;
    plan->readers = grow(plan->readers, plan->count, sizeof *plan->readers);
    plan->readers[plan->count] = (struct value_reader){
        .column = column, .field = column + plan->layout.row_names, .kind = kind, .labels = labels};
    return plan->count++;
}

void table_unbind(struct table *table)
{
    for (size_t i = 0; i < table->plan.count; i++) {
        struct value_reader *values = &table->plan.readers[i];
        if (values->notation.doubtful && !table->reader->warned_mark) {
            warning("%s: %s does not show whether its commas or points mark thousands; the %s was "
                    "read as the decimal mark, and if that is wrong, remove the thousands marks",
                    table->input.name, table_column_title(table, values->column),
                    values->notation.mark == ',' ? "comma" : "point");
            table->reader->warned_mark = true;
        }
        value_reader_free(values);
    }
    free(table->plan.readers);
    layout_free(&table->plan.layout);
    table->plan = (struct scan_plan){0};
    table->reader->bound = false;
}

struct layout_request table_request(const struct table *table)
{
    struct layout_request request = {
        .dialect = {.separator = table->reader->separator,
                    .no_quotes = table->config.no_quotes,
                    .no_comments = table->config.no_comments},
        .lines = table->line_buffered ? 1 : SAMPLE_LINES,
        .hints = table->hints,
    };
    request.hints.present |= table->reader->at_header;
    request.hints.absent |= table->reader->at_data;
    return request;
}

static void set_rules(struct table *table, const struct sample *rows)
{
    char separator = table->plan.layout.dialect.separator;
    if (table->plan.layout.format == FORMAT_ARFF)
        missing_add(&table->hints.missing, "?");
    table->plan.rules = (struct value_rules){
        .missing = &table->hints.missing,
        .comma = separator != ',' && table->hints.never_separator != ',',
        .empty_quotes = !is_blank(separator),
        .decimal_mark = sample_decimal_mark(rows),
    };
}

static void survey_columns(struct scan_plan *plan, const struct sample *rows)
{
    for (struct value_reader *values = plan->readers; values < plan->readers + plan->count;
         values++) {
        for (size_t r = 0; r < rows->count; r++)
            if (!value_survey(values, &plan->rules, rows->records[r].fields.at[values->field]))
                break;
        value_end_survey(values, &plan->rules);
    }
}

static void compare_with_first(struct table *table)
{
    const struct layout *layout = &table->plan.layout;
    if (table->layouts++ == 0) {
        table->first_width = layout->width;
        for (size_t i = 0; i < layout->names.count; i++)
            names_add(&table->first_names, layout->names.at[i]);
    }
    table->same_names = names_equal(&layout->names, &table->first_names);
    table->related_names = false;
    for (size_t i = 0; i < layout->names.count && !table->related_names; i++)
        table->related_names = names_find(&table->first_names, layout->names.at[i]) != NOT_FOUND;
}

bool table_bind(struct table *table)
{
    struct table_reader *reader = table->reader;
    struct layout *layout = &table->plan.layout;
    struct layout_request request = table_request(table);
    struct sample rows;
    reader->at_header = reader->at_data = false;
    table_unbind(table);
    if (!layout_detect(layout, &rows, &table->input, &request))
        return false;
    set_rules(table, &rows);
    compare_with_first(table);
    reader->line = table->input.lines + !layout->header;
    reader->split_line = 0;
    reader->sample = &rows;
    table->bind(table, table->context);
    reader->sample = NULL;
    survey_columns(&table->plan, &rows);
    sample_free(&rows);

    reader->values = resize(reader->values, table->plan.count + 1, sizeof *reader->values);
    reader->serial_lines = FIRST_LINES;
    reader->block_bytes = SCAN_PIECE_BYTES;
    reader->bound = !table->problem;
    table->layouts -= !reader->bound;
    table->same_file = true;
    return true;
}

size_t table_column_at(const struct table *table, size_t place)
{
    return table->plan.readers[place].column;
}

struct value_reader *table_value_reader(const struct table *table, size_t place)
{
    return &table->plan.readers[place];
}

const struct value_rules *table_rules(const struct table *table)
{
    return &table->plan.rules;
}

const struct layout *table_layout(const struct table *table)
{
    return &table->plan.layout;
}

size_t table_layout_number(const struct table *table)
{
    return table->layouts;
}

bool table_starts_file(const struct table *table)
{
    return !table->same_file;
}

size_t table_width(const struct table *table)
{
    return table->plan.layout.width;
}

const char *table_name(const struct table *table, size_t column)
{
    return table->plan.layout.header ? table->plan.layout.names.at[column] : NULL;
}

size_t table_first_width(const struct table *table)
{
    return table->first_width;
}

const struct names *table_first_names(const struct table *table)
{
    return &table->first_names;
}

enum declared_type table_declared_type(const struct table *table, size_t column)
{
    return table->plan.layout.types ? table->plan.layout.types[column] : DECLARED_NONE;
}

bool table_sample_field(const struct table *table, size_t row, size_t column, struct field *field)
{
    const struct sample *sample = table->reader->sample;
    if (row >= sample->count)
        return false;
    *field = sample->records[row].fields.at[column + table->plan.layout.row_names];
    return true;
}
