#include "table/sample.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A very wide table is detected from fewer lines. */
enum { MAX_BYTES = 8 << 20, MIN_LINES = 3 };

const char *sample_gather(struct input *input, size_t lines)
{
    size_t length = 0, found = 0;
    while (found < lines && (found < MIN_LINES || length < MAX_BYTES) &&
           length < INPUT_LONGEST_LINE && input_need(input, length + 1)) {
        const char *start = input->at + length, *line = line_unmarked(start);
        const char *next = line_after(line_end(line));
        bool blank = fields_line_is_empty(line, WHITE_SPACE), comment = fields_comment(line);
        if (!found && (blank || comment)) {
            input_refuse_binary(input, input->at, (size_t)(next - input->at));
            input_consume(input, blank ? next : start);
        }
        found += !blank && !comment;
        length = (size_t)(next - input->at);
    }
    return input->at + length;
}

static bool starts_with(const char *line, const char *prefix)
{
    return !strncmp(line, prefix, strlen(prefix));
}

static bool opens_matrix(const char *line)
{
    return starts_with(line + (*line == '#'), MATRIX_CORNER);
}

static bool opens_predictions(const char *line)
{
    line += *line == '#';
    return starts_with(line, "truth") && strchr("\t ,;", line[5]) &&
           starts_with(line + 6, "prediction");
}

bool sample_same_opening(const char *header, const char *line)
{
    static const char after_name[] = "\t ,;\r\n";
    if ((opens_matrix(header) || opens_predictions(header)) &&
        (opens_matrix(line) || opens_predictions(line)))
        return true;
    size_t length = *header == '#' ? strcspn(header, after_name) : 0;
    return length > 1 && !strncmp(header, line, length) && strchr(after_name, line[length]);
}

void sample_split(const struct sample *sample, const char *line, struct fields *fields)
{
    if (!fields_split(fields, line, sample->end, sample->separator))
        fields->count = 0;
}

static void summarize(struct record *record, const struct fields *fields, char separator)
{
    double value;
    record->width = fields->count;
    record->all_quoted = true;
    for (size_t i = 0; i < fields->count; i++) {
        struct field field = fields->at[i];
        record->all_quoted &= field.quoted;
        record->has_number = record->has_number || field_number(field, separator != ',', &value);
        record->not_empty += field.length > 0;
        record->filled = field.length ? i + 1 : record->filled;
    }
}

static void find_records(struct sample *sample)
{
    struct fields fields = {0};
    const char *comment = NULL, *opening = NULL;
    for (const char *line = sample->start; line < sample->end && sample->count < SAMPLE_LINES;) {
        const char *stop = line_end(line = line_unmarked(line));
        if (opening && sample_same_opening(opening, line))
            break;
        if (!fields_comment(line) && !fields_line_is_empty(line, sample->separator)) {
            const char *closed = fields_split(&fields, line, sample->end, sample->separator);
            if (!closed && sample->count)
                break;
            struct record *record = &sample->records[sample->count++];
            *record = (struct record){.text = line, .comment = comment};
            summarize(record, &fields, sample->separator);
            opening = opening ? opening : comment ? comment : line;
            stop = closed ? closed : stop;
        }
        comment = fields_comment(line) ? line : NULL;
        line = line_after(stop);
    }
    free(fields.at);
}

static bool fits(const struct sample *sample, const struct record *record, size_t width)
{
    return record->width == width || (record->width > width && record->filled <= width) ||
           (record->width > width && sample->separator == '\t' && record->not_empty == width);
}

/* Between equally common widths, the one with numbers wins, then one above 1, then the first. */
static size_t commonest_width(const struct sample *sample)
{
    size_t best = 0, best_score = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const struct record *record = &sample->records[i];
        size_t score = 2 * (size_t)record->has_number + (record->width > 1);
        for (size_t j = 0; j < sample->count; j++)
            score += sample->records[j].width == record->width ? 4 : 0;
        if (score > best_score) {
            best = record->width;
            best_score = score;
        }
    }
    return best;
}

void sample_cut(struct sample *sample, const char *start, const char *end, char separator)
{
    *sample = (struct sample){.start = start, .end = end, .separator = separator};
    find_records(sample);
    sample->width = commonest_width(sample);
    for (size_t i = 0; i < sample->count; i++) {
        const struct record *record = &sample->records[i];
        bool may_lead =
            !record->has_number || (record->all_quoted && record->width + 1 == sample->width);
        if (i == sample->leading && record->width != sample->width && may_lead)
            sample->leading++;
        else
            sample->misfits += !fits(sample, record, sample->width);
    }
}
