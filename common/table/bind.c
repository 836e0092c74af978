#include "table/bind.h"

#include "base/memory.h"
#include "table/header.h"
#include "table/reader.h"
#include "text/survey.h"

#include <stdlib.h>

enum { MAX_SURVEY_BYTES = 4 << 20 };

void bind_end_layout(struct table *table)
{
    struct table_reader *reader = table->reader;
    for (size_t i = 0; i < reader->plan.count; i++) {
        struct value_reader *values = &reader->plan.readers[i];
        if (values->notation.doubtful && !reader->warned_mark) {
            warning("%s: %s %s", table->file_name, table_column_title(table, values->column),
                    notation_doubt(&values->notation));
            reader->warned_mark = true;
        }
        if (values->notation.by_size && !values->notation.shown)
            note("%s: %s %s", table->file_name, table_column_title(table, values->column),
                 NOTATION_BY_SIZE);
        value_reader_free(values);
    }
    free(reader->plan.readers);
    free(reader->plan.spans);
    layout_free(&reader->plan.layout);
    reader->plan = (struct scan_plan){0};
    table->places = 0;
    reader->bound = false;
}

static struct layout_request table_request(const struct table *table)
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
    char separator = table->reader->plan.layout.dialect.separator;
    if (table->reader->plan.layout.format == FORMAT_ARFF)
        missing_add(&table->hints.missing, "?");
    table->reader->plan.rules = (struct value_rules){
        .missing = &table->hints.missing,
        .comma = separator != ',' && table->hints.never_separator != ',',
        .empty_quotes = !is_blank(separator),
        .decimal_mark = sample_decimal_mark(rows),
    };
}

static void survey_sample(struct scan_plan *plan, const struct sample *rows)
{
    for (struct value_reader *values = plan->readers; values < plan->readers + plan->count;
         values++)
        for (size_t r = 0; r < rows->count; r++)
            if (!survey_field(values, &plan->rules, rows->records[r].fields.at[values->field]))
                break;
}

/* Shows a row to the readers that want more, and returns whether there are any. */
static bool survey_row(struct scan_plan *plan, const struct fields *row)
{
    bool any = false;
    for (struct value_reader *values = plan->readers; values < plan->readers + plan->count;
         values++) {
        if (row && survey_wants_rows(values, &plan->rules))
            survey_field(values, &plan->rules, row->at[values->field]);
        any |= survey_wants_rows(values, &plan->rules);
    }
    return any;
}

/* A sorted column of numbers such as 1.200 may have its whole numbers far below the sample. This
 * reads on, which ends the sample's life. */
static void survey_further(struct table_reader *reader)
{
    const struct layout *layout = &reader->plan.layout;
    struct input *input = &reader->input;
    bool wanted = layout->format == FORMAT_TABLE && survey_row(&reader->plan, NULL);
    for (size_t at = 0; wanted && at < MAX_SURVEY_BYTES && input_need(input, at + 1);) {
        const char *line = input->at + at, *end = line_end(line);
        at = (size_t)(line_after(end) - input->at);
        if (lines_kind(line, layout->dialect) == LINE_RECORD &&
            !memchr(line, '\0', (size_t)(end - line)) &&
            fields_split(&reader->fields, line, end + 1, layout->dialect) &&
            layout_fit(layout, &reader->fields))
            wanted = survey_row(&reader->plan, &reader->fields);
    }
}

static void end_survey(struct scan_plan *plan)
{
    struct profile *profile = &plan->layout.profile;
    for (struct value_reader *values = plan->readers; values < plan->readers + plan->count;
         values++) {
        survey_end(values, &plan->rules);
        if (values->notation.by_size && values->field < profile->width)
            profile->at[values->field].mark = values->notation.mark;
    }
}

static void compare_with_first(struct table *table)
{
    struct table_reader *reader = table->reader;
    const struct layout *layout = &reader->plan.layout;
    if (reader->layouts++ == 0) {
        table->first_width = layout->width;
        for (size_t i = 0; i < layout->names.count; i++)
            names_add(&reader->first_names, layout->names.at[i]);
    }
    reader->same_names = names_equal(&layout->names, &reader->first_names);
    reader->related_names = false;
    for (size_t i = 0; i < layout->names.count && !reader->related_names; i++)
        reader->related_names = names_match(&reader->first_names, layout->names.at[i]) != NOT_FOUND;
}

bool bind_start_layout(struct table *table)
{
    struct table_reader *reader = table->reader;
    struct layout *layout = &reader->plan.layout;
    struct layout_request request = table_request(table);
    struct sample rows;
    reader->at_header = reader->at_data = false;
    bind_end_layout(table);
    if (!layout_detect(layout, &rows, &reader->input, &request))
        return false;
    layout->profile.missing = &table->hints.missing; /* the request had a copy */
    set_rules(table, &rows);
    compare_with_first(table);
    reader->line = reader->input.lines + !layout->header;
    reader->split_line = 0;
    reader->sample = &rows;
    table->bind(table, table->context);
    reader->sample = NULL;
    survey_sample(&reader->plan, &rows);
    sample_free(&rows);
    if (!table->line_buffered && !rows.complete && !table->problem)
        survey_further(reader);
    end_survey(&reader->plan);

    reader->values = resize(reader->values, reader->plan.count + 1, sizeof *reader->values);
    reader->serial_lines = FIRST_LINES;
    reader->block_bytes = SCAN_PIECE_BYTES;
    reader->bound = !table->problem;
    reader->layouts -= !reader->bound;
    reader->same_file = true;
    return true;
}

/* The start of a table that is read beside another. */
struct preview {
    struct table *table;
    struct sample sample;
    struct header header;
    bool in_doubt;
};

static bool take_preview(struct preview *preview)
{
    struct layout_request request = table_request(preview->table);
    struct header *header = &preview->header;
    if (!layout_sample(&preview->sample, &preview->table->reader->input, &request) ||
        !preview->sample.width)
        return false;
    *header = header_detect(&preview->sample, &request.hints);
    preview->in_doubt =
        !header->is_comment && header->guess != HEADER_NO && header->guess != HEADER_YES;
    return true;
}

/* Where both are seen whole, the row must leave them equally long. Else it is a header if the other
 * table has one, and has none of its fields as a value. */
static void resolve(const struct preview *doubtful, const struct preview *sure)
{
    struct table_reader *reader = doubtful->table->reader;
    const struct sample *ours = &doubtful->sample, *theirs = &sure->sample;
    size_t top = doubtful->header.titles, rows = theirs->count - sure->header.first_row;
    if (ours->complete && theirs->complete && doubtful->table->files.count == 1 &&
        sure->table->files.count == 1) {
        reader->at_header = ours->count - top == rows + 1;
        reader->at_data = ours->count - top == rows && !doubtful->header.line;
    } else if (sure->header.line) {
        reader->at_header = sample_novelty(theirs, &ours->records[top].fields,
                                           sure->header.first_row) != NOVELTY_NONE;
    }
}

void bind_pair(struct table *a, struct table *b)
{
    struct preview first = {a}, second = {b};
    if (take_preview(&first) && take_preview(&second) && first.in_doubt != second.in_doubt)
        resolve(first.in_doubt ? &first : &second, first.in_doubt ? &second : &first);
    sample_free(&first.sample);
    sample_free(&second.sample);
}
