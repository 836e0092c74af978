#include "table/layout.h"

#include "base/memory.h"
#include "base/message.h"
#include "table/separator.h"
#include "text/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

static bool is_arff(const struct sample *sample)
{
    const char *line = line_unmarked(sample->start);
    size_t comments = 0;
    for (; line < sample->end && (*line == '%' || is_line_end(*line)); comments += *line == '%')
        line = line_after(line_end(line));
    return line < sample->end ? !strncasecmp(line, "@relation", 9) : comments >= SAMPLE_LINES - 1;
}

/* A label, then INDEX:VALUE pairs with rising indexes; but 09:30 is a time of day. */
static bool is_libsvm(const struct sample *sample)
{
    struct fields fields = {0};
    bool pairs = true, only_times = true;
    double value, index;
    for (size_t r = 0; r < sample->count && pairs; r++) {
        pairs = fields_split(&fields, sample->records[r].text, sample->end, WHITE_SPACE);
        double previous = -1;
        for (size_t i = 1; i < fields.count && pairs; i++) {
            const char *text = fields.at[i].text, *end = text + fields.at[i].length;
            const char *colon = memchr(text, ':', fields.at[i].length);
            if (!strncmp(text, "qid:", 4))
                continue;
            pairs = colon && number_parse(text, (size_t)(colon - text), false, &index) &&
                    number_parse(colon + 1, (size_t)(end - colon - 1), false, &value) &&
                    index > previous;
            if (pairs) {
                only_times &=
                    index <= 24 && end - colon == 3 && strspn(colon + 1, "0123456789") > 1;
                previous = index;
            }
        }
    }
    free(fields.at);
    return pairs && !only_times;
}

static void refuse_other_formats(const struct sample *sample, const char *name)
{
    if (is_arff(sample))
        die("%s: this is an ARFF file, not a table; its rows are the lines after @data", name);
    if (is_libsvm(sample))
        die("%s: this is the sparse LIBSVM format, not a table; write a field for every column",
            name);
}

/* Columns at the end that have no name and no value are only separators. */
static size_t filled_width(const struct sample *sample, const struct header *header)
{
    size_t filled = 1;
    for (size_t i = 0; i < header->fields.count; i++)
        filled = header->fields.at[i].length ? i + 1 : filled;
    for (size_t r = header->first_row; r < sample->count; r++)
        filled = MAX(filled, sample->records[r].filled);
    return MIN(filled, sample->width);
}

static void take_names(struct layout *layout, const struct header *header, bool matrix)
{
    struct buffer name = {0};
    bool lacks_first = header->is_short && header->fields.count < layout->width;
    bool empty_first = layout->width > 1 && field_is_empty(header->fields.at[0]);
    layout->row_names = (lacks_first || empty_first) && !matrix;
    layout->width -= layout->row_names;
    if (lacks_first && matrix)
        names_add(&layout->names, "");
    for (size_t i = layout->row_names && !lacks_first; layout->names.count < layout->width; i++)
        names_add(&layout->names,
                  i < header->fields.count ? field_text(header->fields.at[i], &name) : "");
    buffer_free(&name);
}

/* Consumes the header, and keeps its text. */
static void take_line(struct layout *layout, struct input *input, const struct header *header)
{
    const struct field *last = &header->fields.at[header->fields.count - 1];
    const char *end = line_end(last->text + last->length), *next = line_after(end);
    layout->header = duplicate_text(header->line, (size_t)(next - header->line));
    layout->header_size = (size_t)(end - header->line);
    input_consume(input, header->line);
    if (header->doubtful)
        note("%s:%" PRIu64 ": taken as the header; if it is data, give --no-header", input->name,
             input->lines + 1);
    input_consume(input, next);
}

static void skip_titles(struct input *input, const struct sample *sample, size_t titles)
{
    if (!titles)
        return;
    const char *first = sample->records[0].text;
    const struct record *table = &sample->records[titles];
    input_consume(input, first);
    note("%s:%" PRIu64 ": skipped %zu title line%s above the table: \"%.*s\"", input->name,
         input->lines + 1, titles, plural((double)titles),
         clipped((size_t)(line_end(first) - first)), first);
    input_consume(input, table->comment ? table->comment : table->text);
}

bool layout_detect(struct layout *layout, struct input *input, char separator, size_t lines,
                   const struct header_hints *hints)
{
    struct sample sample = {0};
    *layout = (struct layout){0};
    while (!sample.count) {
        const char *end = sample_gather(input, lines);
        if (end == input->at)
            return false;
        input_refuse_binary(input, input->at, (size_t)(end - input->at));
        if (separator)
            sample_cut(&sample, input->at, end, separator);
        else
            separator_find(&sample, input->at, end);
        if (!sample.count)
            input_consume(input, end);
    }
    refuse_other_formats(&sample, input->name);
    if (!sample.width)
        die("%s:%" PRIu64 ": a double quote is not closed", input->name, input->lines + 1);

    struct header header = header_find(&sample, hints);
    layout->separator = sample.separator;
    layout->width = MAX(filled_width(&sample, &header), MIN(hints->least_width, sample.width));
    layout->spare = sample.width - layout->width;
    skip_titles(input, &sample, header.titles);
    if (header.overlooked)
        note("%s: the first row is taken as data; if it is a name, give --header", input->name);
    if (header.line && header.fields.count) {
        take_names(layout, &header, hints->matrix);
        take_line(layout, input, &header);
        layout->signature = header.certain ? fields_signature(&header.fields) : 0;
    }
    free(header.fields.at);
    if (layout->width > MAX_COLUMNS)
        die("%s: the table is wider than the limit of 1,000,000 columns", input->name);
    return true;
}

bool layout_fit(const struct layout *layout, struct fields *fields)
{
    size_t width = layout->width + layout->row_names, count = fields->count, kept = 0;
    if (count <= width)
        return count == width;
    if (layout->spare && count <= width + layout->spare)
        while (count > width && !fields->at[count - 1].length)
            count--;
    if (count > width && layout->separator == '\t') {
        for (size_t i = 0; i < count; i++)
            kept += fields->at[i].length > 0;
        if (kept != width)
            return false;
        for (size_t i = count = 0; count < width; i++)
            if (fields->at[i].length)
                fields->at[count++] = fields->at[i];
    }
    fields->count = count;
    return count == width && !fields->too_many;
}

void layout_free(struct layout *layout)
{
    free(layout->header);
    names_free(&layout->names);
    *layout = (struct layout){0};
}
