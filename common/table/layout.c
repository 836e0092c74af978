#include "table/layout.h"

#include "base/memory.h"
#include "base/message.h"
#include "table/formats.h"
#include "table/header.h"
#include "table/separator.h"
#include "text/date.h"

#include <inttypes.h>
#include <stdlib.h>

bool layout_sample(struct sample *sample, struct input *input, const struct layout_request *request)
{
    for (;; input_consume(input, sample->end)) {
        *sample = sample_gather(input, request->lines, request->dialect);
        sample->empty_rows = request->hints.keep_empty_rows;
        if (sample->start == sample->end)
            return false;
        if (formats_is_libsvm(sample, request->hints.libsvm))
            sample_cut(sample, (struct dialect){FORMAT_LIBSVM, WHITE_SPACE});
        else if (request->dialect.separator)
            sample_cut(sample, request->dialect);
        else
            separator_detect(sample, request->dialect, &request->hints);
        if (sample->count)
            return true;
    }
}

/* Columns at the end that have no name and no value are only separators. */
static size_t filled_width(const struct sample *sample, const struct header *header)
{
    size_t filled = 0;
    for (size_t i = 0; i < header->fields.count; i++)
        filled = header->fields.at[i].length ? i + 1 : filled;
    for (size_t r = header->first_row; r < sample->count; r++)
        filled = MAX(filled, sample->records[r].filled);
    return filled ? MIN(filled, sample->width) : sample->width;
}

static bool starts_with_dates(const struct sample *sample, size_t first_row)
{
    struct buffer text = {0};
    struct date date;
    size_t r = first_row;
    while (
        r < sample->count &&
        date_parse(field_text(sample->records[r].fields.at[0], &text), (struct list){0}, &date) &&
        !field_looks_numeric(sample->records[r].fields.at[0]))
        r++;
    buffer_free(&text);
    return r > first_row && r == sample->count;
}

/* Returns whether the header lacks a name for the row names. */
static bool take_names(struct layout *layout, const struct header *header,
                       const struct sample *sample, const struct table_hints *hints)
{
    struct buffer name = {0};
    bool lacks_first = header->is_short && layout->width == sample->width;
    bool empty_first = layout->width > 1 && field_is_empty(header->fields.at[0]);
    bool unnamed = lacks_first || empty_first;
    bool dated = unnamed && hints->dated_rows && starts_with_dates(sample, header->first_row);
    layout->row_names = unnamed && !hints->matrix && !dated;
    layout->width -= layout->row_names;
    if (unnamed && !layout->row_names)
        names_add(&layout->names, dated ? ROW_DATES : "");
    for (size_t i = empty_first && !lacks_first; layout->names.count < layout->width; i++) {
        const char *text = i < header->fields.count ? field_text(header->fields.at[i], &name) : "";
        bool marks_header =
            i == 0 && layout->dialect.no_comments && *header->line == '#' && *text && text[1];
        names_add(&layout->names, text + marks_header);
    }
    buffer_free(&name);
    return lacks_first && layout->row_names;
}

/* Consumes the header, and keeps its text. */
static void take_header(struct layout *layout, struct input *input, const struct header *header,
                        const struct sample *sample, const struct table_hints *hints)
{
    const struct record *record = &sample->records[header->titles];
    const char *end = header->is_comment ? line_end(header->line) : record->end;
    input_consume(input, header->line);
    uint64_t line = input->lines + 1;
    if (take_names(layout, header, sample, hints))
        note("%s:%" PRIu64
             ": the header is one name short, so the first field of each row is taken as its name",
             input->name, line);
    if (header->guess == DOUBT_AS_HEADER)
        (header->is_comment ? warning : note)(
            "%s:%" PRIu64 ": taken as the header; if it is data, give %s--no-header", input->name,
            line, header->is_comment ? "--no-comments and " : "");
    layout->header = duplicate_text(header->line, (size_t)(line_after(end) - header->line));
    layout->header_size = (size_t)(end - header->line);
    layout->signature = header->is_unique ? fields_signature(&header->fields) : 0;
    input_consume(input, line_after(end));
    if (header->is_comment)
        return;
    size_t captions = header->first_row - header->titles - 1;
    layout->ruled = record->underlined || record[captions].underlined;
    if (!captions)
        return;
    input_consume(input, record[1].text);
    note("%s:%" PRIu64 ": skipped %zu line%s of units or questions below the header: \"%.*s\"",
         input->name, input->lines + 1, captions, plural((double)captions),
         clipped((size_t)(line_end(record[1].text) - record[1].text)), record[1].text);
    input_consume(input, line_after(record[captions].end));
}

/* A title that nothing sets apart from the rows could be one of them, or if it is long enough,
 * their header. */
static bool is_clearly_title(const struct sample *sample, const struct header *header)
{
    const struct record *title = &sample->records[header->titles - 1];
    size_t words = 1;
    for (const char *c = title->text; c < title->end; c++)
        words += strchr(" \t,;|", *c) && c > title->text;
    return header->line || title->spaced || title->underlined ||
           (title[1].has_number && 2 * words < sample->width);
}

static void skip_titles(struct input *input, const struct sample *sample,
                        const struct header *header)
{
    const struct record *first = sample->records, *table = first + header->titles;
    bool set_apart = is_clearly_title(sample, header);
    input_consume(input, first->text);
    if (header->titles > 1 || !lines_is_rule(first->text))
        (set_apart ? note : warning)(
            "%s:%" PRIu64 ": skipped %zu title line%s above the table: \"%.*s\"%s", input->name,
            input->lines + 1, header->titles, plural((double)header->titles),
            clipped((size_t)(line_end(first->text) - first->text)), first->text,
            set_apart ? "" : "; a header or a row must have the table's width");
    input_consume(input, table->comment ? table->comment : table->text);
}

static void warn_of_doubts(const struct input *input, const struct sample *sample,
                           const struct header *header, const struct layout_request *request)
{
    const struct record *top = &sample->records[header->titles];
    if (header->guess == DOUBT_AS_DATA)
        warning("%s: the first row, \"%.*s\", is taken as data; give --header if it names the "
                "columns, or --no-header if it does not",
                input->name, clipped((size_t)(top->end - top->text)), top->text);
    bool stray_title = header->titles && !header->line && !top[-1].spaced;
    bool one_column = !request->dialect.separator && header->guess != HEADER_YES &&
                      (request->hints.one_column || stray_title) &&
                      separator_may_be_text(sample, header->first_row, &request->hints);
    if (sample->rival || one_column)
        warning("%s: each line is taken as %zu field%s; if that is wrong, give --separator '%s'",
                input->name, sample->width, plural((double)sample->width),
                sample->rival ? (char[]){sample->rival, 0} : "\\t");
}

/* Cuts the sample again, with the comments that are rows, and returns its header. */
static struct header take_comment_rows(struct sample *sample, struct header header,
                                       const struct table_hints *hints)
{
    if (!memchr(sample->start, '#', (size_t)(sample->end - sample->start)) || hints->matrix)
        return header;
    bool named = header.line && (!header.may_be_row || hints->present);
    bool lone_words = sample->count == 1 && !sample->records[0].has_number; /* may be a header */
    size_t first = MAX(header.first_row, lone_words);
    struct profile rows = sample_profile(sample, first, sample->count,
                                         filled_width(sample, &header), &hints->missing);
    char rival = sample->rival;
    sample->profile = &rows;
    sample->rows_start = named ? line_end(header.line) : sample->start;
    sample_cut(sample, sample->dialect);
    sample->profile = NULL;
    sample->rival = rival;
    free(rows.at);
    return header_detect(sample, hints);
}

/* Returns the first record of data. */
static size_t detect_table(struct layout *layout, struct sample *sample, struct input *input,
                           const struct layout_request *request)
{
    const struct table_hints *hints = &request->hints;
    if (formats_is_model(sample))
        die("%s: this is a model, not a table; nn-predict -m MODEL TABLE prints its predictions",
            input->name);
    if (!request->dialect.separator && formats_is_json(sample))
        die("%s: this is JSON, not a table; make one with jq -r '[.a, .b] | @tsv'", input->name);
    if (!sample->width) {
        input_consume(input, sample->records[0].text);
        die("%s:%" PRIu64 ": a double quote is not closed; --no-quotes makes it text", input->name,
            input->lines + 1);
    }
    struct header header = take_comment_rows(sample, header_detect(sample, hints), hints);
    layout->width = MAX(filled_width(sample, &header), MIN(hints->least_width, sample->width));
    layout->spare = sample->width - layout->width;
    layout->ragged = !request->dialect.separator && 4 * sample->misfits > sample->count;
    if (header.titles)
        skip_titles(input, sample, &header);
    warn_of_doubts(input, sample, &header, request);
    if (header.line && header.fields.count)
        take_header(layout, input, &header, sample, hints);
    return header.first_row;
}

/* Leaves the records from `first` on that fit the layout. */
static void keep_rows(struct sample *sample, size_t first, struct layout *layout)
{
    size_t kept = 0, shifted = 0;
    for (size_t r = 0; r < sample->count; r++) {
        struct record *record = &sample->records[r];
        if (r >= first && layout_fit(layout, &record->fields) &&
            !layout_repeats_header(layout, record->text, (size_t)(record->end - record->text)))
            sample->records[kept++] = *record;
        else
            free(record->fields.at);
    }
    sample->count = kept;
    for (size_t r = 0; r < kept; r++)
        shifted += sample->records[r].fields.shift == SHIFT_SOME;
    layout->aligned = shifted > 1;
}

/* The row that holds the totals, if any does: the last, or one that only footnotes follow. */
static size_t place_of_totals(const struct sample *rows)
{
    size_t last = rows->count - (rows->count > 1);
    for (size_t r = last; rows->complete && r > 1 && last - r < MAX_FOOTNOTES &&
                          profile_is_footnote(&rows->records[r].fields);
         r--)
        if (profile_names_total(*rows->records[r - 1].fields.at))
            return r - 1;
    return last;
}

/* The sample's last rows may be the file's last, and hold totals. They count only if they clearly
 * do not. */
static void take_profile(struct layout *layout, struct sample *rows,
                         const struct table_hints *hints)
{
    struct profile *profile = &layout->profile;
    size_t last = place_of_totals(rows);
    *profile = sample_profile(rows, 0, last, layout->width + layout->row_names, &hints->missing);
    profile->complete = rows->complete;
    if (last < rows->count && rows->complete) {
        if (!hints->matrix && profile_is_total(profile, &rows->records[last].fields, last))
            while (rows->count > last)
                free(rows->records[--rows->count].fields.at);
        for (size_t r = last; r < rows->count; r++)
            profile_add(profile, &rows->records[r].fields);
    }
    profile_decide_marks(profile, layout->dialect.separator == ',');
}

static void start_arff(struct layout *layout, struct sample *rows, struct input *input,
                       size_t lines)
{
    struct arff_header header = arff_read_header(input);
    *layout = (struct layout){.format = FORMAT_ARFF,
                              .dialect = {FORMAT_ARFF, ','},
                              .width = header.names.count,
                              .spare = 1, /* a row may end in a comma */
                              .header = buffer_text(&header.text),
                              .header_size = header.text.length,
                              .names = header.names,
                              .declarations = header.declarations};
    *rows = sample_gather(input, lines, layout->dialect);
    sample_cut(rows, layout->dialect);
    if (rows->width == 1 && layout->width > 1) {
        layout->dialect.separator = WHITE_SPACE;
        sample_cut(rows, layout->dialect);
    }
}

bool layout_detect(struct layout *layout, struct sample *rows, struct input *input,
                   const struct layout_request *request)
{
    size_t first_row = 0;
    *layout = (struct layout){0};
    if (arff_detect(input)) {
        if (!request->hints.other_formats)
            die("%s: this is an ARFF file, not a table; its rows are the lines after @data",
                input->name);
        start_arff(layout, rows, input, request->lines);
        keep_rows(rows, 0, layout);
        return true;
    }
    if (!layout_sample(rows, input, request))
        return false;
    layout->dialect = rows->dialect;
    layout->format = rows->dialect.format;
    if (layout->format == FORMAT_TABLE)
        first_row = detect_table(layout, rows, input, request);
    else if (request->hints.other_formats || request->hints.libsvm)
        layout->width = 2;
    else
        die("%s: this is the sparse LIBSVM format, not a table; write a field for every column",
            input->name);
    if (layout->width > MAX_COLUMNS)
        die("%s: the table is wider than the limit of 1,000,000 columns", input->name);
    keep_rows(rows, first_row, layout);
    if (layout->format == FORMAT_TABLE)
        take_profile(layout, rows, &request->hints);
    return true;
}

bool layout_fit(const struct layout *layout, struct fields *fields)
{
    size_t width = layout->width + layout->row_names, count = fields->count, kept = 0;
    if (count <= width || count == TOO_MANY_FIELDS)
        return count == width;
    if (count <= width + layout->spare) {
        while (count > width && !fields->at[count - 1].length)
            count--;
    } else if (layout->dialect.separator == '\t') {
        for (size_t i = 0; i < count; i++)
            kept += fields->at[i].length > 0;
        if (kept != width)
            return false;
        for (size_t i = count = 0; count < width; i++) {
            if (fields->at[i].length)
                fields->at[count++] = fields->at[i];
            else if (!fields->shift)
                fields->shift = i ? SHIFT_SOME : SHIFT_ALL;
        }
    }
    fields->count = count;
    return count == width;
}

void layout_free(struct layout *layout)
{
    free(layout->header);
    for (size_t i = 0; i < layout->width && layout->declarations; i++)
        arff_free_declaration(&layout->declarations[i]);
    free(layout->declarations);
    names_free(&layout->names);
    free(layout->profile.at);
    *layout = (struct layout){0};
}
