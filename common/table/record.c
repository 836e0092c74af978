#include "table/record.h"

#include "base/memory.h"
#include "table/reader.h"

#include <ctype.h>
#include <inttypes.h>

/* Splits the record at the front of the input, reading on while quotes are open. Returns its line
 * end, or NULL if they never close. */
static const char *split(struct table *table)
{
    struct table_reader *reader = table->reader;
    struct input *input = &reader->input;
    bool more = !table->line_buffered && reader->plan.layout.format == FORMAT_TABLE, swallowed;
    const char *end;
    for (;;) {
        size_t have = (size_t)(input->end - input->at);
        const char *line = line_unmarked(input->at);
        end = fields_split_record(&reader->fields, line,
                                  table->line_buffered ? line_end(line) + 1 : input->end,
                                  reader->plan.layout.dialect, more, &swallowed);
        if (end || !more)
            break;
        more = have <= INPUT_LONGEST_LINE && input_need(input, 2 * have);
    }
    if (swallowed && !reader->warned_quote)
        warning("%s:%" PRIu64 ": a double quote joins lines that look like rows into one field; if "
                "they are rows, give --no-quotes",
                input->name, reader->line);
    reader->warned_quote |= swallowed;
    return end;
}

/* Converts a field, and passes on what its reader has to say. */
static void convert_field(struct table *table, struct value_reader *values, double *value)
{
    struct table_reader *reader = table->reader;
    struct field field = reader->fields.at[values->field];
    const struct declaration *declarations = reader->plan.layout.declarations;
    const char *error =
        declarations && !missing_matches(reader->plan.rules.missing, field_inside(field), false) &&
                !arff_allows(&declarations[values->column], field)
            ? "is not among the values that its @attribute lists"
            : value_read(values, &reader->plan.rules, field, value);
    field = field_inside(field);
    if (error)
        table_reject_row(table, values->column, "\"%.*s\" %s%s", clipped(field.length), field.text,
                         error,
                         reader->any_rows || reader->plan.layout.header
                             ? ""
                             : "; if this line names the columns, give --header");
    if (values->warning || values->note)
        (values->warning ? warning : note)("%s:%" PRIu64 ": %s: \"%.*s\" %s", table->file_name,
                                           reader->line, table_column_title(table, values->column),
                                           clipped(field.length), field.text,
                                           values->warning ? values->warning : values->note);
    if (values->respelled && !reader->noted_spelling) {
        note("%s:%" PRIu64 ": %s: the label %s is spelled in two ways, which count as one",
             table->file_name, reader->line, table_column_title(table, values->column),
             values->respelled);
        reader->noted_spelling = true;
    }
    reader->scan_is_stale |= values->revised;
    values->revised = false;
}

/* The separator is blamed only if it suits the table badly, and the row holds another. */
static void reject_width(struct table *table)
{
    const struct table_reader *reader = table->reader;
    const struct layout *layout = &reader->plan.layout;
    size_t count = reader->fields.count, width = layout->width + layout->row_names;
    const char *advice = "";
    for (const char *other = "\t;,|"; *other && layout->ragged; other++)
        if (*other != layout->dialect.separator && memchr(reader->record, *other, reader->length))
            advice = "; if the separator was mistaken, give --separator";
    if (count > width && count <= width + layout->spare && layout->format == FORMAT_TABLE)
        advice = "; a last column that starts with many empty fields needs a name in a header";
    table_reject_row(table, NOT_FOUND, "%zu field%s, but the table has %zu%s", count,
                     plural((double)count), width, advice);
}

/* Tabs that align a table are harmless, but the dropped field may also have been a
 * missing value. */
static void report_shift(struct table *table)
{
    struct layout *layout = &table->reader->plan.layout;
    enum shift shift = table->reader->fields.shift;
    if (shift <= layout->reported_shift || table->problem)
        return;
    layout->reported_shift = shift;
    (shift == SHIFT_SOME && layout->aligned ? note : warning)(
        "%s:%" PRIu64 ": this row has too many tabs, so its empty fields are dropped and the rest "
        "moves left, as in any later such row; write NA for a missing value",
        table->file_name, table->reader->line);
}

/* However many separators it has. */
static void make_empty_row(struct fields *fields, const char *line, size_t width)
{
    fields->capacity = fields->count = width;
    fields->at = resize(fields->at, width, sizeof *fields->at);
    for (size_t i = 0; i < width; i++)
        fields->at[i] = (struct field){line};
}

static void read_row(struct table *table, enum line_kind kind)
{
    struct table_reader *reader = table->reader;
    const struct layout *layout = &reader->plan.layout;
    const char *end = split(table);
    reader->record = line_unmarked(reader->input.at);
    reader->length = (size_t)(line_after(end ? end : line_end(reader->record)) - reader->record);
    reader->split_line = reader->line;
    if (kind == LINE_SEPARATORS)
        make_empty_row(&reader->fields, reader->record, layout->width + layout->row_names);

    if (memchr(reader->record, '\0', reader->length))
        table_reject_row(table, NOT_FOUND, "%s", input_binary_problem);
    else if (layout_line_is_special(layout, reader->record))
        table_reject_row(
            table, NOT_FOUND,
            "a sparse ARFF row cannot be read; save the file as dense ARFF, or as LIBSVM");
    else if (!end)
        table_reject_row(table, NOT_FOUND, "%s",
                         layout->format == FORMAT_ARFF
                             ? "a quote is not closed"
                             : "a double quote is not closed; --no-quotes makes it text");
    else if (reader->fields.count == TOO_MANY_FIELDS)
        table_reject_row(table, NOT_FOUND, "the row is wider than the limit of 1,000,000 columns");
    else if (!layout_fit(layout, &reader->fields))
        reject_width(table);
    for (size_t i = 0; i < reader->plan.count && !table->problem; i++)
        convert_field(table, &reader->plan.readers[i], &reader->values[i]);
    report_shift(table);
    input_consume(&reader->input, reader->record + reader->length);
}

/* Another header: ours in another order or spelling, or one that opens as ours does. */
static bool opens_table(struct table *table, const char *line, const char *end, enum line_kind kind)
{
    const struct layout *layout = &table->reader->plan.layout;
    struct fields *fields = &table->reader->fields;
    if (layout->format == FORMAT_ARFF)
        return *line == '@' && layout_line_is_special(layout, line);
    if (layout->header && lines_same_opening(layout->header, line))
        return true;
    const char *names = kind == LINE_COMMENT ? lines_comment_text(line) : line;
    if (!layout->signature || !fields_split(fields, names, end + 1, layout->dialect))
        return false;
    while (fields->count && !fields->at[fields->count - 1].length)
        fields->count--;
    return fields_signature(fields) == layout->signature;
}

/* Adds the line at the front of the input, as a pending one. */
static void skipped_add(struct skipped *skipped, const struct input *input)
{
    if (!skipped->count && !skipped->pending) {
        skipped->file = input->name;
        skipped->line = input->lines + 1;
    }
    skipped->pending++;
}

/* A comment of the table's width may be a row. Where blanks part the fields, any remark may have
 * that width by chance, so "# a remark" counts only between rows. */
static void count_comment(struct table *table, const char *line, const char *end)
{
    struct table_reader *reader = table->reader;
    const struct layout *layout = &reader->plan.layout;
    struct dialect dialect = layout->dialect;
    if (layout->width + layout->row_names == 1)
        dialect.separator = WHITE_SPACE;
    bool remark = dialect.separator == WHITE_SPACE && strchr(" \t\r\n#", *lines_comment_text(line));
    if (layout->format != FORMAT_TABLE || (remark && !reader->any_rows) ||
        !fields_split(&reader->fields, line, end + 1, dialect) ||
        !layout_fit(layout, &reader->fields))
        return;
    skipped_add(&reader->comments, &reader->input);
    if (!remark)
        skipped_confirm(&reader->comments);
}

/* Without rows to compare it with, the command's own reading of the first field decides. */
static bool is_comment_row(struct table *table, const char *line)
{
    const struct scan_plan *plan = &table->reader->plan;
    bool numbers =
        plan->count && plan->readers->field == 0 && plan->readers->kind <= VALUE_EXTENDED;
    return !numbers && !table->hints.matrix &&
           profile_takes_comment(&plan->layout.profile, line, plan->layout.dialect,
                                 &table->reader->fields);
}

static const char *end_of_line(const char *line)
{
    return line_end(line + strcspn(line, "\r\n"));
}

/* Splits one line into the reader's fields. */
static bool split_line(struct table_reader *reader, const char *line)
{
    const char *end = end_of_line(line);
    return !memchr(line, '\0', (size_t)(end - line)) &&
           fields_split(&reader->fields, line, end + 1, reader->plan.layout.dialect);
}

/* Whether the line at the front of the input is the file's last record, or names a total and has
 * only footnotes below it. This may read on. */
static bool is_last_row(struct table_reader *reader)
{
    struct input *input = &reader->input;
    struct dialect dialect = reader->plan.layout.dialect;
    const char *next = line_after(end_of_line(input->at));
    struct field first;
    bool named = isalpha((unsigned char)input->at[*input->at == '"']) &&
                 fields_pick(&first, 0, input->at, next, dialect) && profile_names_total(first);
    size_t length = (size_t)(next - input->at), footnotes = 0;
    while (length < INPUT_LONGEST_LINE && input_need(input, length + 1)) {
        const char *line = input->at + length;
        if (lines_kind(line, dialect) == LINE_RECORD &&
            !(named && footnotes++ < MAX_FOOTNOTES && split_line(reader, line) &&
              profile_is_footnote(&reader->fields)))
            return false;
        length = (size_t)(line_after(line_end(line)) - input->at);
    }
    return length < INPUT_LONGEST_LINE;
}

/* Consumes the rest of the file if it starts with a last row of totals. */
static bool skip_totals(struct table *table)
{
    struct table_reader *reader = table->reader;
    const struct layout *layout = &reader->plan.layout;
    struct input *input = &reader->input;
    if (table->line_buffered || table->hints.matrix || !layout->profile.rows ||
        lines_kind(input->at, layout->dialect) != LINE_RECORD || !is_last_row(reader) ||
        !split_line(reader, input->at) || !layout_fit(layout, &reader->fields) ||
        !profile_is_total(&layout->profile, &reader->fields, input->lines))
        return false;
    note("%s:%" PRIu64 ": the table ends before this row, which holds totals: \"%.*s\"",
         input->name, input->lines + 1, clipped((size_t)(line_end(input->at) - input->at)),
         input->at);
    input_consume(input, input->end);
    return true;
}

enum record_kind record_read(struct table *table)
{
    struct table_reader *reader = table->reader;
    const struct layout *layout = &reader->plan.layout;
    if (skip_totals(table))
        return RECORD_SKIPPED;
    const char *line = line_unmarked(reader->input.at), *end = end_of_line(line);
    enum line_kind kind = lines_kind(line, layout->dialect);

    reader->line = reader->input.lines + 1;
    reader->split_line = 0;
    if (layout_repeats_header(layout, line, (size_t)(end - line)) ||
        (layout->ruled && layout_line_is_special(layout, line)) ||
        (layout->width > 1 && lines_is_row_count(line))) {
        /* It is part of the header, and says nothing new. */
    } else if (opens_table(table, line, end, kind)) {
        return RECORD_HEADER;
    } else if (kind == LINE_RECORD || (kind == LINE_SEPARATORS && table->hints.keep_empty_rows) ||
               (kind == LINE_COMMENT && is_comment_row(table, line))) {
        read_row(table, kind);
        return RECORD_ROW;
    } else if (kind == LINE_COMMENT) {
        count_comment(table, line, end);
    } else if (kind == LINE_SEPARATORS && table->hints.row_for_row) {
        skipped_add(&reader->empty_rows, &reader->input);
    }
    input_refuse_binary(&reader->input, line, (size_t)(end - line));
    input_consume(&reader->input, line_after(end));
    return RECORD_SKIPPED;
}

void record_report_skipped(struct table *table)
{
    struct skipped *comments = &table->reader->comments, *empty = &table->reader->empty_rows;
    if (comments->count)
        warning("%s:%" PRIu64 ": skipped as a comment, though it has the table's width (%" PRIu64
                " such line%s in all); --no-comments makes such lines rows",
                comments->file, comments->line, comments->count, plural((double)comments->count));
    if (empty->count)
        warning("%s:%" PRIu64 ": a row of only separators gets no answer (%" PRIu64
                " such row%s in "
                "all), so later answers move up; write NA in a field to keep it",
                empty->file, empty->line, empty->count, plural((double)empty->count));
    *comments = *empty = (struct skipped){0};
}
