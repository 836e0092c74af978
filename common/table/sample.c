#include "table/sample.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A very wide table is detected from fewer lines. */
enum { MAX_BYTES = 2 << 20, MIN_LINES = 3 };

struct sample sample_gather(struct input *input, size_t lines, struct dialect dialect)
{
    size_t length = 0, found = 0;
    bool more = true;
    dialect.separator = (char)(dialect.separator == '\t' ? '\t' : WHITE_SPACE);
    while (found < lines && (found < MIN_LINES || length < MAX_BYTES) &&
           length < INPUT_LONGEST_LINE && (more = input_need(input, length + 1))) {
        const char *start = input->at + length, *line = line_unmarked(start);
        const char *next = line_after(line_end(line + strcspn(line, "\r\n")));
        enum line_kind kind = lines_kind(line, dialect);
        found += kind == LINE_RECORD || kind == LINE_SEPARATORS;
        if (!found && (kind == LINE_BLANK || length >= MAX_BYTES / 2)) {
            input_refuse_binary(input, input->at, (size_t)(next - input->at));
            input_consume(input, kind == LINE_BLANK ? next : start);
        }
        length = (size_t)(next - input->at);
    }
    input_refuse_binary(input, input->at, length);
    return (struct sample){.start = input->at, .end = input->at + length, .complete = !more};
}

/* Returns the record's line end, or NULL if its quotes stay open. Only a first record is then kept,
 * without fields. */
static const char *cut_record(struct sample *sample, const char *line, const char *comment)
{
    struct record record = {.text = line, .comment = comment};
    bool swallowed;
    if (sample->count) {
        record.fields.capacity = sample->records[sample->count - 1].fields.count + 1;
        record.fields.at = resize(NULL, record.fields.capacity, sizeof *record.fields.at);
    }
    record.end =
        fields_split_record(&record.fields, line, sample->end, sample->dialect, false, &swallowed);
    if (!record.end) {
        free(record.fields.at);
        record.fields = (struct fields){0};
    }
    for (size_t i = 0; i < record.fields.count; i++) {
        struct field field = record.fields.at[i];
        record.quoted += field.quoted;
        record.has_number = record.has_number || field_looks_numeric(field);
        record.not_empty += field.length > 0;
        record.filled = field.length ? i + 1 : record.filled;
    }
    sample->quoted += record.quoted;
    if (record.end || !sample->count)
        sample->records[sample->count++] = record;
    return record.end;
}

static void find_records(struct sample *sample)
{
    const char *comment = NULL, *opening = NULL, *stop;
    bool ruled = false;
    for (const char *line = sample->start; line < sample->end && sample->count < SAMPLE_LINES;
         line = line_after(stop)) {
        enum line_kind kind = lines_kind(line = line_unmarked(line), sample->dialect);
        struct record *last = sample->count ? &sample->records[sample->count - 1] : NULL;
        if (opening && lines_same_opening(opening, line))
            break;
        if (kind == LINE_COMMENT && sample->profile && line >= sample->rows_start &&
            profile_takes_comment(sample->profile, line, sample->dialect, &sample->comment_fields))
            kind = LINE_RECORD;
        if (last && (!last->has_number || ruled) && lines_is_rule(line)) {
            ruled = last->underlined = true;
            stop = line_end(line);
        } else if ((kind == LINE_RECORD && !(ruled && lines_is_row_count(line))) ||
                   (kind == LINE_SEPARATORS && sample->empty_rows)) {
            if (!(stop = cut_record(sample, line, comment)))
                break;
            opening = opening                           ? opening
                      : comment                         ? comment
                      : *line == '#' && sample->profile ? ""
                                                        : line;
        } else {
            stop = line_end(line);
            if (last && kind != LINE_COMMENT)
                last->spaced = true;
        }
        comment = kind == LINE_COMMENT ? line : NULL;
    }
}

bool sample_fits(const struct sample *sample, const struct record *record)
{
    size_t count = record->fields.count, width = sample->width;
    return count == width || (count > width && record->filled <= width) ||
           (count > width && sample->dialect.separator == '\t' && record->not_empty == width);
}

/* Between equally common widths, the one with numbers wins, then one above 1, then the first. */
static size_t commonest_width(const struct sample *sample)
{
    const struct record *records = sample->records, *end = records + sample->count;
    size_t best = 0, best_score = 0, alike = 0;
    for (const struct record *record = records; record < end; record++) {
        size_t width = record->fields.count;
        if (record == records || width != record[-1].fields.count) {
            alike = 0;
            for (const struct record *other = records; other < end; other++)
                alike += other->fields.count == width;
        }
        size_t score = 4 * alike + 2 * (size_t)record->has_number + (width > 1);
        if (score > best_score) {
            best = width;
            best_score = score;
        }
    }
    return best;
}

/* A header that alone ends in a separator is part of the table. */
static bool may_lead(const struct sample *sample, const struct record *record)
{
    size_t count = record->fields.count;
    if (count == sample->width || record->filled == sample->width)
        return false;
    return !record->has_number || (record->quoted == count && count + 1 == sample->width);
}

/* Settings may hold numbers. They are known by what follows them: the first record of the table's
 * width has only words, and the last one has numbers. */
static size_t count_settings(const struct sample *sample)
{
    size_t first = 0;
    while (first < sample->count && !sample_fits(sample, &sample->records[first]))
        first++;
    return first + 1 < sample->count && !sample->records[first].has_number &&
                   sample->records[sample->count - 1].has_number &&
                   sample->records[first].not_empty > 1
               ? first
               : 0;
}

void sample_cut(struct sample *sample, struct dialect dialect)
{
    sample_free(sample);
    sample->dialect = dialect;
    sample->rival = 0;
    find_records(sample);
    sample->width = commonest_width(sample);
    sample->leading = count_settings(sample);
    for (size_t i = sample->leading; i < sample->count; i++) {
        if (i == sample->leading && may_lead(sample, &sample->records[i]))
            sample->leading++;
        else
            sample->misfits += !sample_fits(sample, &sample->records[i]);
    }
}

char sample_decimal_mark(const struct sample *sample)
{
    size_t size = (size_t)(sample->end - sample->start);
    if (sample->dialect.separator == ',')
        return '.';
    if (!memchr(sample->start, ',', size) && !memchr(sample->start, '.', size))
        return 0;
    char mark = 0;
    for (const struct record *row = sample->records; row < sample->records + sample->count; row++) {
        for (const struct field *field = row->fields.at; field < row->fields.at + row->fields.count;
             field++) {
            struct amount amount;
            bool may_tell = memchr(field->text, '.', field->length) ||
                            (!mark && memchr(field->text, ',', field->length));
            if (may_tell && field_amount(*field, &amount) && amount.mark)
                mark = amount.mark;
            if (mark == '.')
                return mark;
        }
    }
    return mark;
}

struct profile sample_profile(const struct sample *sample, size_t first, size_t end, size_t width,
                              const struct missing *missing)
{
    struct profile profile = {.at = allocate(width, sizeof *profile.at),
                              .width = width,
                              .missing = missing,
                              .decimal_mark = sample_decimal_mark(sample)};
    for (size_t r = first; r < end; r++)
        if (sample->records[r].fields.count >= width)
            profile_add(&profile, &sample->records[r].fields);
    return profile;
}

enum novelty sample_novelty(const struct sample *sample, const struct fields *line,
                            size_t first_row)
{
    struct dict names = {0}, values = {0};
    size_t total = 0;
    bool novel = true;
    for (size_t i = 0; i < line->count; i++)
        if (!field_is_empty(line->at[i]))
            field_remember(&names, line->at[i]);
    for (size_t r = first_row; r < sample->count && novel; r++) {
        const struct fields *row = &sample->records[r].fields;
        for (size_t i = 0; i < row->count; i++, total++) {
            struct field inside = field_inside(row->at[i]);
            novel &= dict_find(&names, inside.text, inside.length) == NOT_FOUND;
            field_remember(&values, inside);
        }
    }
    bool repeat = first_row + 2 <= sample->count && 2 * values.count <= total;
    dict_free(&names);
    dict_free(&values);
    if (!novel)
        return NOVELTY_NONE;
    return repeat ? NOVELTY_STRIKING : NOVELTY_NEW;
}

void sample_free(struct sample *sample)
{
    for (size_t i = 0; i < sample->count; i++)
        free(sample->records[i].fields.at);
    free(sample->comment_fields.at);
    sample->comment_fields = (struct fields){0};
    sample->count = sample->width = sample->leading = sample->misfits = sample->quoted = 0;
}
