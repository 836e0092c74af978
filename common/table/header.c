#include "table/header.h"

#include "base/memory.h"
#include "table/preamble.h"

#include <math.h>

enum { FIRST_YEAR = 1900 };

/* A line that may be the header, and what speaks for and against it. Most are counts of its fields.
 * A word is a field that is no number and not missing; a value is a word that comes again in its
 * column. */
struct evidence {
    const struct sample *sample;
    const struct table_hints *hints;
    const struct fields *line;
    size_t first_row, rows; /* under it */

    size_t asked, usual; /* such names, which are not values */
    size_t values, asked_values;
    size_t above_numbers; /* words above a column of mostly numbers */
    size_t above_codes;   /* words without a digit, above a column with one in every field */
    size_t among_codes;   /* words with a digit, above such a column */
    bool could_be_names;  /* no field is missing, repeated or a fraction, but for an empty first */

    size_t numbers;
    double first_number;
    bool counting;                   /* the numbers are whole, and go up by 1 */
    size_t numbers_below, fractions; /* under those, and how many of them have a decimal mark */

    uint64_t signatures[SAMPLE_LINES + 1]; /* of each row and then the line, or 0 until needed */
};

static bool is_word(struct field field, const struct table_hints *hints)
{
    return !field_is_empty(field) && !field_looks_numeric(field) &&
           !missing_matches(&hints->missing, field, false);
}

static bool has_any(struct field field, const char *bytes)
{
    while (*bytes && !memchr(field.text, *bytes, field.length))
        bytes++;
    return *bytes;
}

/* A row that is the line once more, in any order, may be the header of a file that was appended. */
static bool is_other_row(struct evidence *evidence, size_t r)
{
    uint64_t *row = &evidence->signatures[r], *line = &evidence->signatures[SAMPLE_LINES];
    *row = *row ? *row : fields_signature(&evidence->sample->records[r].fields);
    *line = *line ? *line : fields_signature(evidence->line);
    return *row != *line || r == evidence->first_row || evidence->line->count == 1;
}

/* Counts of the fields under one of the line's. */
struct below {
    size_t numbers, fractions, words, codes;
    bool repeats;
};

static struct below look_below(struct evidence *evidence, size_t column)
{
    struct below below = {0};
    for (size_t r = evidence->first_row; r < evidence->sample->count; r++) {
        const struct fields *row = &evidence->sample->records[r].fields;
        if (column >= row->count)
            continue;
        struct field field = row->at[column];
        below.repeats |= field_same(field, evidence->line->at[column]) && is_other_row(evidence, r);
        if (field_looks_numeric(field)) {
            below.numbers++;
            below.fractions += has_any(field, ".,");
        } else if (is_word(field, evidence->hints)) {
            below.codes += below.codes == below.words && has_any(field, "0123456789");
            below.words++;
        }
    }
    return below;
}

static void weigh_word(struct evidence *evidence, size_t column)
{
    struct buffer buffer = {0};
    struct field word = evidence->line->at[column];
    struct below below = look_below(evidence, column);
    const char *name = field_text(word, &buffer);
    name += column == 0 && *name == '#' && evidence->sample->dialect.no_comments;
    bool asked = names_match(&evidence->hints->asked, name) != NOT_FOUND ||
                 !strcmp(name, MATRIX_CORNER) || !strcmp(name, PERCENT_CORNER);
    if (below.repeats) {
        ++*(asked ? &evidence->asked_values : &evidence->values);
    } else {
        evidence->asked += asked;
        evidence->usual += !asked && names_find(&evidence->hints->usual, name) != NOT_FOUND;
        evidence->above_numbers += below.numbers > below.words;
        if (below.words > 1 && below.codes == below.words)
            ++*(has_any(word, "0123456789") ? &evidence->among_codes : &evidence->above_codes);
    }
    buffer_free(&buffer);
}

static void weigh_number(struct evidence *evidence, size_t column)
{
    struct field field = evidence->line->at[column];
    double value = NAN;
    bool whole =
        field_number(field, false, &value) && value == floor(value) && !has_any(field, ".");
    evidence->first_number = evidence->numbers ? evidence->first_number : value;
    evidence->counting =
        whole &&
        (!evidence->numbers ||
         (evidence->counting && value == evidence->first_number + (double)evidence->numbers));
    evidence->could_be_names &= whole;
    evidence->numbers++;
    struct below below = evidence->counting ? look_below(evidence, column) : (struct below){0};
    evidence->numbers_below += below.numbers;
    evidence->fractions += below.fractions;
}

static struct evidence weigh(const struct sample *sample, const struct header *header,
                             const struct table_hints *hints)
{
    struct evidence evidence = {.sample = sample,
                                .hints = hints,
                                .line = &header->fields,
                                .first_row = header->first_row,
                                .rows = sample->count - header->first_row,
                                .could_be_names = true};
    struct dict seen = {0};
    for (size_t i = 0; i < evidence.line->count; i++) {
        struct field field = evidence.line->at[i];
        if (field_looks_numeric(field))
            weigh_number(&evidence, i);
        else if (is_word(field, hints))
            weigh_word(&evidence, i);
        else if (i > 0 || !field_is_empty(field))
            evidence.could_be_names = false;
        evidence.could_be_names = evidence.could_be_names && field_remember(&seen, field);
    }
    dict_free(&seen);
    return evidence;
}

/* Row names differ from each other, and are not fractions. */
static bool has_row_names(const struct sample *sample, size_t first_row)
{
    for (size_t r = first_row; r < sample->count; r++) {
        struct field name = sample->records[r].fields.at[0];
        if (!name.quoted && field_looks_numeric(name) && memchr(name.text, '.', name.length))
            return false;
        for (size_t before = first_row; before < r; before++)
            if (field_same(sample->records[before].fields.at[0], name))
                return false;
    }
    return true;
}

/* Numbers as names: pandas counts the columns of an array from 0, and people name them by years. */
static enum header_guess guess_from_numbers(const struct evidence *evidence)
{
    const struct fields *line = evidence->line;
    size_t numbers = evidence->numbers;
    bool typed = evidence->sample->dialect.separator == WHITE_SPACE;
    bool from_zero = evidence->counting && evidence->first_number == 0;
    bool above_fractions = 2 * evidence->fractions > evidence->numbers_below;
    bool has_index = field_is_empty(line->at[0]) && numbers + 1 == line->count;
    if ((evidence->usual && numbers > 1) || (from_zero && has_index) ||
        (from_zero && numbers > 1 && !typed && above_fractions))
        return DOUBT_AS_HEADER;
    if (!evidence->counting || !evidence->rows)
        return HEADER_NO;
    bool lone_zero =
        line->count == 1 && from_zero && evidence->hints->one_column && above_fractions;
    bool like_names = (typed ? 2 : 4) * evidence->fractions > evidence->numbers_below ||
                      evidence->first_number >= FIRST_YEAR ||
                      (from_zero && !typed && numbers > 2 && !evidence->hints->matrix);
    return (numbers == 1 ? lone_zero : like_names) ? DOUBT_AS_DATA : HEADER_NO;
}

/* Words above words. */
static enum header_guess guess_from_words(const struct evidence *evidence)
{
    const struct fields *line = evidence->line;
    enum novelty novelty = sample_novelty(evidence->sample, line, evidence->first_row);
    if (novelty != NOVELTY_NONE && evidence->usual)
        return HEADER_YES;
    if (novelty == NOVELTY_NONE || !evidence->rows)
        return HEADER_NO;
    if (evidence->above_codes || (novelty == NOVELTY_STRIKING && line->count > 1) ||
        (field_is_empty(line->at[0]) && has_row_names(evidence->sample, evidence->first_row)))
        return DOUBT_AS_HEADER;
    bool only_codes = novelty == NOVELTY_NEW && evidence->among_codes == line->count;
    return only_codes ? HEADER_NO : DOUBT_AS_DATA;
}

/* Whether more of its words look like names than like values. */
static bool names_prevail(const struct evidence *evidence)
{
    return evidence->asked + evidence->usual + evidence->above_numbers > evidence->values;
}

static bool has_known_names(const struct evidence *evidence)
{
    return (evidence->asked && !evidence->numbers) ||
           (names_prevail(evidence) && (evidence->asked || evidence->usual > 1));
}

/* Words that cannot be a row: they stand above numbers, or they alone end in a separator, or the
 * command takes no text. */
static bool cannot_be_data(const struct evidence *evidence, const struct record *record)
{
    const struct fields *line = evidence->line;
    if (evidence->numbers || !line->count || evidence->values)
        return false;
    struct field first = field_inside(line->at[0]), last = line->at[line->count - 1];
    if (evidence->above_numbers) /* but a word such as 1.2.3 may be a number gone wrong */
        return evidence->asked_values || !first.length || !strchr("0123456789+-.", *first.text);
    bool ends_in_word =
        !field_is_empty(last) && !missing_matches(&evidence->hints->missing, last, false);
    return !evidence->asked_values && (record->fields.count > evidence->sample->width ||
                                       (evidence->hints->only_numbers && ends_in_word));
}

/* Some of it looks like names, and some like a row. */
static bool is_more_like_names(const struct evidence *evidence)
{
    if (evidence->above_numbers && names_prevail(evidence))
        return !evidence->numbers || evidence->could_be_names;
    bool gappy_names =
        evidence->asked + evidence->usual && !evidence->could_be_names && evidence->line->count > 2;
    return !evidence->numbers && !evidence->values && (evidence->asked_values || gappy_names);
}

static enum header_guess guess(const struct evidence *evidence, const struct record *record)
{
    if (has_known_names(evidence) || record->underlined || cannot_be_data(evidence, record))
        return HEADER_YES;
    if (is_more_like_names(evidence))
        return DOUBT_AS_HEADER;
    if (evidence->values || evidence->asked_values || !evidence->could_be_names)
        return HEADER_NO;
    return evidence->numbers ? guess_from_numbers(evidence) : guess_from_words(evidence);
}

/* The record as a header. Its empty fields at the end are left out. */
static struct header from_record_above(const struct sample *sample, size_t index, size_t first_row,
                                       const struct table_hints *hints)
{
    const struct record *record = &sample->records[index];
    struct header header = {.line = record->text, .titles = index, .first_row = first_row};
    size_t count = MIN(MAX(record->filled, 1), record->fields.count);
    header.fields = (struct fields){record->fields.at, count};
    struct evidence evidence = weigh(sample, &header, hints);
    header.guess = guess(&evidence, record);
    header.is_named = has_known_names(&evidence);
    header.is_unique = evidence.values + evidence.asked_values < count;
    return header;
}

static struct header from_record(const struct sample *sample, size_t index,
                                 const struct table_hints *hints)
{
    return from_record_above(sample, index, index + 1, hints);
}

/* A '#' line of the table's width, cut by its separator or by white space. The # is itself the name
 * where no other follows it. */
static bool split_comment(struct sample *sample, const char *line)
{
    struct fields *fields = &sample->comment_fields;
    struct dialect dialect = sample->dialect;
    const char *names = lines_comment_text(line), *end = line_after(line_end(names));
    names -= *names == dialect.separator && *names != WHITE_SPACE && sample->width > 1;
    if (sample->width > 1 && fields_split(fields, names, end, dialect) &&
        fields->count == sample->width)
        return true;
    dialect.separator = WHITE_SPACE;
    return fields_split(fields, names, end, dialect) && fields->count == sample->width;
}

/* The comment above the record as a header. It is in doubt if it looks like a row. */
static struct header from_comment(struct sample *sample, size_t index,
                                  const struct table_hints *hints)
{
    const char *line = sample->records[index].comment;
    struct header header = {.line = line, .is_comment = true, .titles = index, .first_row = index};
    if (!line || !split_comment(sample, line))
        return header;
    header.fields = sample->comment_fields;
    struct evidence evidence = weigh(sample, &header, hints);
    bool like_row = evidence.values || (evidence.numbers && !evidence.counting);
    if (field_looks_numeric(header.fields.at[0]) &&
        !(evidence.counting && evidence.first_number == 0))
        return header;
    header.is_named = evidence.asked || evidence.usual || (evidence.asked_values && !like_row);
    header.is_unique = header.is_named;
    bool numbered =
        evidence.counting && (evidence.numbers > 2 || evidence.first_number >= FIRST_YEAR);
    header.may_be_row = !header.is_named && (like_row || (evidence.numbers && !numbered));
    header.guess =
        header.is_named || !like_row || evidence.above_numbers > 1 ? HEADER_YES : DOUBT_AS_HEADER;
    return header;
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
    return prose || from_record(sample, next, hints).guess >= DOUBT_AS_HEADER ? next
                                                                              : sample->leading;
}

/* Whether the record, which is one field short, is the header rather than a title. */
static bool is_short_header(const struct sample *sample, size_t index,
                            const struct table_hints *hints)
{
    const struct record *record = &sample->records[index], *next = record + 1;
    if (record->fields.count + 1 != sample->width)
        return false;
    enum header_guess below = from_record(sample, index + 1, hints).guess;
    bool rows_end_in_separator = next->filled < sample->width && !record->has_number;
    bool above_row_names = !record->spaced && record->fields.count >= hints->least_width &&
                           below < DOUBT_AS_HEADER && has_row_names(sample, index + 1);
    return below != HEADER_YES &&
           (hints->matrix || hints->present || record->quoted == record->fields.count ||
            rows_end_in_separator || above_row_names || from_record(sample, index, hints).is_named);
}

/* The first record or the comment above it, whichever is more like a header. Where there must be a
 * header, "# a remark" does not take the place of a record of words. */
static struct header choose(struct sample *sample, size_t index, const struct table_hints *hints)
{
    struct header row = from_record(sample, index, hints),
                  comment = from_comment(sample, index, hints);
    if (!hints->present)
        return comment.is_named || comment.guess > row.guess ? comment : row;
    bool clear = comment.is_named ||
                 (comment.guess == HEADER_YES && !is_blank(*lines_comment_text(comment.line)));
    struct header header =
        clear || (comment.guess && sample->records[index].has_number) ? comment : row;
    header.guess = HEADER_YES;
    return header;
}

struct header header_detect(struct sample *sample, const struct table_hints *hints)
{
    size_t titles = count_titles(sample, hints), above = titles - (titles > 0);
    if (hints->absent)
        return (struct header){.titles = titles, .first_row = titles};
    if ((titles || hints->matrix) && is_short_header(sample, above, hints)) {
        struct header header = from_record(sample, above, hints);
        header.guess = HEADER_YES;
        header.is_short = true;
        return header;
    }
    struct header header = choose(sample, titles, hints);
    struct preamble preamble = preamble_find(sample, titles, hints);
    if (preamble.names != NOT_FOUND && preamble.first_row > titles + 1 &&
        !(header.is_comment && header.is_named)) {
        struct header names = from_record_above(sample, preamble.names, preamble.first_row, hints);
        header = names.guess >= DOUBT_AS_HEADER ? names : header;
    }
    if (header.guess >= DOUBT_AS_HEADER)
        return header;
    return (struct header){.guess = header.guess, .titles = titles, .first_row = titles};
}
