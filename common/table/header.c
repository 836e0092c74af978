#include "table/header.h"

#include "base/memory.h"
#include "table/evidence.h"

#include <stdlib.h>

enum { ENOUGH_FIELDS = 40, FIRST_YEAR = 1900 };

/* Such as "1.2.3", which may be a number gone wrong. */
static bool starts_like_number(const struct fields *fields)
{
    struct field first = field_inside(fields->at[0]);
    return first.length && strchr("0123456789+-.", *first.text);
}

/* Numbers as names: pandas counts the columns of an array from 0, and people name them by years. */
static enum confidence weigh_counting(const struct sample *sample, const struct fields *line,
                                      const struct evidence *evidence,
                                      const struct table_hints *hints)
{
    bool typed = sample->dialect.separator == WHITE_SPACE, from_zero = evidence->first_number == 0;
    if (from_zero && line->count > 1 && field_is_empty(line->at[0]) &&
        evidence->numbers + 1 == line->count)
        return HEADER_LIKELY;
    if (!evidence->rows)
        return HEADER_NO;
    if (evidence->numbers == 1)
        return line->count == 1 && from_zero && hints->one_column && evidence->fraction_share > 0.5
                   ? HEADER_POSSIBLE
                   : HEADER_NO;
    if (from_zero && !typed && evidence->fraction_share > 0.5)
        return evidence->numbers > 2 ? HEADER_LIKELY : HEADER_DOUBTFUL;
    bool possible = evidence->fraction_share > (typed ? 0.5 : 0.25) ||
                    evidence->first_number >= FIRST_YEAR ||
                    (from_zero && !typed && evidence->numbers > 2 && !hints->matrix);
    return possible ? HEADER_POSSIBLE : HEADER_NO;
}

/* Row names differ from each other, and are not fractions. */
static bool has_row_names(const struct sample *sample, size_t first_row)
{
    for (size_t r = first_row; r < sample->count; r++) {
        struct field name = sample->records[r].fields.at[0];
        if (!name.quoted && sample_is_number(name) && memchr(name.text, '.', name.length))
            return false;
        for (size_t before = first_row; before < r; before++)
            if (field_same(sample->records[before].fields.at[0], name))
                return false;
    }
    return true;
}

/* Words above words. */
static enum confidence weigh_words(const struct sample *sample, const struct fields *line,
                                   const struct evidence *evidence)
{
    enum novelty novelty = evidence_novelty(sample, line, sample->count - evidence->rows);
    if (novelty == NOVELTY_NONE)
        return HEADER_NO;
    if (evidence->usual)
        return HEADER_CLEAR;
    if (field_is_empty(line->at[0]) && evidence->rows &&
        has_row_names(sample, sample->count - evidence->rows))
        return HEADER_LIKELY;
    if (evidence->above_codes || (novelty == NOVELTY_STRIKING && line->count > 1))
        return evidence->rows * line->count >= ENOUGH_FIELDS ? HEADER_LIKELY : HEADER_DOUBTFUL;
    bool only_codes = novelty == NOVELTY_NEW && evidence->among_codes == line->count;
    return evidence->rows && !only_codes ? HEADER_POSSIBLE : HEADER_NO;
}

/* The rules, the strongest first. */
static enum confidence weigh(const struct sample *sample, const struct record *record,
                             const struct fields *line, const struct evidence *evidence,
                             const struct table_hints *hints)
{
    size_t known = evidence->asked + evidence->usual;
    size_t values = evidence->values + evidence->asked_values;
    bool only_words = !evidence->numbers,
         outweighs = known + evidence->above_numbers > evidence->values;
    if ((evidence->asked && (only_words || outweighs)) || (evidence->usual > 1 && outweighs))
        return HEADER_NAMED;
    if (record->underlined || (evidence->asked_values && only_words && !evidence->values))
        return evidence->above_numbers || record->underlined ? HEADER_CLEAR : HEADER_LIKELY;
    if (evidence->above_numbers && outweighs && (only_words || evidence->could_be_names))
        return only_words && !values && !starts_like_number(line) ? HEADER_CLEAR : HEADER_LIKELY;
    if (values)
        return HEADER_NO;
    if (only_words && record->fields.count > sample->width)
        return HEADER_CLEAR;
    if (only_words && hints->only_numbers && line->count &&
        !missing_matches(&hints->missing, line->at[line->count - 1], false) &&
        !field_is_empty(line->at[line->count - 1]))
        return HEADER_CLEAR;
    if (!evidence->could_be_names)
        return known && only_words && line->count > 2 ? HEADER_LIKELY : HEADER_NO;
    if (only_words)
        return weigh_words(sample, line, evidence);
    if (evidence->usual && evidence->numbers > 1)
        return HEADER_LIKELY;
    return evidence->counting ? weigh_counting(sample, line, evidence, hints) : HEADER_NO;
}

/* The record as a header. Its empty fields at the end are left out. */
static struct header from_record(const struct sample *sample, size_t index,
                                 const struct table_hints *hints)
{
    const struct record *record = &sample->records[index];
    struct header header = {.line = record->text, .titles = index, .first_row = index + 1};
    size_t count = MIN(MAX(record->filled, 1), record->fields.count);
    header.fields =
        (struct fields){duplicate(record->fields.at, count, sizeof(struct field)), count, count};
    struct evidence evidence = evidence_gather(sample, &header.fields, index + 1, hints);
    header.confidence = weigh(sample, record, &header.fields, &evidence, hints);
    header.is_unique = evidence.values + evidence.asked_values < count;
    return header;
}

/* A '#' line of the table's width, cut by its separator or by white space. The # is itself the name
 * where no other follows it. */
static bool split_comment(struct fields *fields, const struct sample *sample, const char *line)
{
    struct dialect dialect = sample->dialect;
    const char *names = lines_comment_text(line), *end = line_after(line_end(names));
    names -= *names == dialect.separator && *names != WHITE_SPACE && sample->width > 1;
    if (sample->width > 1 && fields_split(fields, names, end, dialect) &&
        fields->count == sample->width)
        return true;
    dialect.separator = WHITE_SPACE;
    return fields_split(fields, names, end, dialect) && fields->count == sample->width;
}

static struct header from_comment(const struct sample *sample, size_t index,
                                  const struct table_hints *hints)
{
    const char *line = sample->records[index].comment;
    struct header header = {.line = line, .is_comment = true, .titles = index, .first_row = index};
    if (!line || !split_comment(&header.fields, sample, line))
        return header;
    struct evidence evidence = evidence_gather(sample, &header.fields, index, hints);
    bool like_row = evidence.values || (evidence.numbers && !evidence.counting);
    if (sample_is_number(header.fields.at[0]) && !(evidence.counting && evidence.first_number == 0))
        header.confidence = HEADER_NO;
    else if (evidence.asked || evidence.usual || (evidence.asked_values && !like_row))
        header.confidence = HEADER_NAMED;
    else if (like_row && evidence.above_numbers <= 1)
        header.confidence = HEADER_DOUBTFUL;
    else
        header.confidence = is_blank(*lines_comment_text(line)) ? HEADER_LIKELY : HEADER_CLEAR;
    header.is_unique = header.confidence == HEADER_NAMED;
    return header;
}

static enum confidence record_confidence(const struct sample *sample, size_t index,
                                         const struct table_hints *hints)
{
    struct header header = from_record(sample, index, hints);
    free(header.fields.at);
    return header.confidence;
}

/* Beside the records of another width, a spreadsheet pads a title to the table's: "Results,,,". */
static size_t count_titles(const struct sample *sample, const struct table_hints *hints)
{
    size_t next = sample->leading;
    while (next + 1 < sample->count && sample->width > 1 && sample->records[next].filled == 1 &&
           !sample->records[next].has_number)
        next++;
    if (next == sample->leading)
        return next;
    struct field title = sample->records[sample->leading].fields.at[0];
    bool prose = memchr(title.text, ' ', title.length) && sample->width > 2;
    return prose || record_confidence(sample, next, hints) >= HEADER_DOUBTFUL ? next
                                                                              : sample->leading;
}

/* Whether the record, which is one field short, is the header rather than a title. */
static bool is_short_header(const struct sample *sample, size_t index,
                            const struct table_hints *hints)
{
    const struct record *record = &sample->records[index], *next = record + 1;
    if (record->fields.count + 1 != sample->width ||
        record_confidence(sample, index + 1, hints) >= HEADER_CLEAR)
        return false;
    bool rows_end_in_separator = next->filled < sample->width && !record->has_number;
    return hints->matrix || hints->present || record->quoted == record->fields.count ||
           rows_end_in_separator || record_confidence(sample, index, hints) == HEADER_NAMED ||
           (!record->spaced && record->fields.count >= hints->least_width &&
            record_confidence(sample, index + 1, hints) < HEADER_DOUBTFUL &&
            has_row_names(sample, index + 1));
}

static struct header choose(struct header row, struct header comment, const struct record *record,
                            const struct table_hints *hints)
{
    bool comment_is_header =
        comment.confidence >= HEADER_CLEAR || (comment.confidence && record->has_number);
    if (hints->present)
        (comment_is_header ? &comment : &row)->confidence = HEADER_NAMED;
    bool row_wins = row.confidence > comment.confidence ||
                    (row.confidence == comment.confidence && row.confidence <= HEADER_CLEAR &&
                     row.confidence != HEADER_LIKELY);
    free(row_wins ? comment.fields.at : row.fields.at);
    return row_wins ? row : comment;
}

struct header header_detect(const struct sample *sample, const struct table_hints *hints)
{
    size_t titles = count_titles(sample, hints), above = titles - (titles > 0);
    if (hints->absent)
        return (struct header){.titles = titles, .first_row = titles};
    if ((titles || hints->matrix) && is_short_header(sample, above, hints)) {
        struct header header = from_record(sample, above, hints);
        header.confidence = HEADER_CLEAR;
        header.is_short = true;
        return header;
    }
    struct header header =
        choose(from_record(sample, titles, hints), from_comment(sample, titles, hints),
               &sample->records[titles], hints);
    if (header.confidence > HEADER_POSSIBLE)
        return header;
    free(header.fields.at);
    return (struct header){.confidence = header.confidence, .titles = titles, .first_row = titles};
}
