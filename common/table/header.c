/* Decides which line of a sample names the columns. */
#include "table/guess.h"

#include "base/memory.h"

#include <stdlib.h>

enum { ENOUGH_FIELDS = 40, FIRST_YEAR = 1900 };

/* A record that may be the header, and all that the rules know of it. */
struct trial {
    const struct sample *sample;
    const struct table_hints *hints;
    const struct record *record;
    const struct fields *line; /* its fields, without empty ones at the end */
    struct evidence evidence;
    size_t known, values; /* names that the command looks for; words that come again below */
    bool only_words;
    bool outweighs; /* more of its words look like names than like values */
};

/* Such as "1.2.3", which may be a number gone wrong. */
static bool starts_like_number(const struct fields *fields)
{
    struct field first = field_inside(fields->at[0]);
    return first.length && strchr("0123456789+-.", *first.text);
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

/* Numbers as names: pandas counts the columns of an array from 0, and people name them by years. */
static enum header_guess guess_from_numbers(const struct trial *trial)
{
    const struct evidence *evidence = &trial->evidence;
    const struct fields *line = trial->line;
    size_t numbers = evidence->numbers;
    bool typed = trial->sample->dialect.separator == WHITE_SPACE;
    bool from_zero = evidence->first_number == 0, above_fractions = evidence->fraction_share > 0.5;
    bool has_index = field_is_empty(line->at[0]) && numbers + 1 == line->count;
    if ((evidence->usual && numbers > 1) || (evidence->counting && from_zero && has_index))
        return DOUBT_SLIGHT;
    if (!evidence->counting || !evidence->rows)
        return HEADER_NO;
    if (numbers > 1 && from_zero && !typed && above_fractions)
        return numbers > 2 ? DOUBT_SLIGHT : DOUBT_AS_HEADER;
    bool lone_zero = line->count == 1 && from_zero && trial->hints->one_column && above_fractions;
    bool like_names = evidence->fraction_share > (typed ? 0.5 : 0.25) ||
                      evidence->first_number >= FIRST_YEAR ||
                      (from_zero && !typed && numbers > 2 && !trial->hints->matrix);
    return (numbers == 1 ? lone_zero : like_names) ? DOUBT_AS_DATA : HEADER_NO;
}

/* Words above words. */
static enum header_guess guess_from_words(const struct trial *trial)
{
    const struct evidence *evidence = &trial->evidence;
    const struct fields *line = trial->line;
    size_t first_row = trial->sample->count - evidence->rows;
    enum novelty novelty = evidence_novelty(trial->sample, line, first_row);
    if (novelty != NOVELTY_NONE && evidence->usual)
        return HEADER_YES;
    if (novelty == NOVELTY_NONE || !evidence->rows)
        return HEADER_NO;
    if (field_is_empty(line->at[0]) && has_row_names(trial->sample, first_row))
        return DOUBT_SLIGHT;
    if (evidence->above_codes || (novelty == NOVELTY_STRIKING && line->count > 1))
        return evidence->rows * line->count >= ENOUGH_FIELDS ? DOUBT_SLIGHT : DOUBT_AS_HEADER;
    bool only_codes = novelty == NOVELTY_NEW && evidence->among_codes == line->count;
    return only_codes ? HEADER_NO : DOUBT_AS_DATA;
}

static bool is_named(const struct trial *trial)
{
    return (trial->evidence.asked && (trial->only_words || trial->outweighs)) ||
           (trial->evidence.usual > 1 && trial->outweighs);
}

/* Words that cannot be a row: they stand above numbers, or they alone end in a separator, or the
 * command takes no text. */
static bool cannot_be_data(const struct trial *trial)
{
    const struct fields *line = trial->line;
    if (!trial->only_words || !line->count || trial->evidence.values)
        return false;
    if (trial->evidence.above_numbers)
        return trial->values || !starts_like_number(line);
    struct field last = line->at[line->count - 1];
    bool ends_in_word =
        !field_is_empty(last) && !missing_matches(&trial->hints->missing, last, false);
    return !trial->values && (trial->record->fields.count > trial->sample->width ||
                              (trial->hints->only_numbers && ends_in_word));
}

/* Some of it looks like names, and some like a row. */
static bool is_more_like_names(const struct trial *trial)
{
    const struct evidence *evidence = &trial->evidence;
    if (evidence->above_numbers && trial->outweighs)
        return trial->only_words || evidence->could_be_names;
    bool gappy_names = trial->known && !evidence->could_be_names && trial->line->count > 2;
    return trial->only_words && !evidence->values && (evidence->asked_values || gappy_names);
}

static enum header_guess guess(const struct trial *trial)
{
    if (is_named(trial) || trial->record->underlined || cannot_be_data(trial))
        return HEADER_YES;
    if (is_more_like_names(trial))
        return DOUBT_SLIGHT;
    if (trial->values || !trial->evidence.could_be_names)
        return HEADER_NO;
    return trial->only_words ? guess_from_words(trial) : guess_from_numbers(trial);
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
    struct trial trial = {.sample = sample,
                          .hints = hints,
                          .record = record,
                          .line = &header.fields,
                          .evidence = evidence,
                          .known = evidence.asked + evidence.usual,
                          .values = evidence.values + evidence.asked_values,
                          .only_words = !evidence.numbers};
    trial.outweighs = trial.known + evidence.above_numbers > evidence.values;
    header.guess = guess(&trial);
    header.is_named = is_named(&trial);
    header.is_unique = trial.values < count;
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
        return header;
    header.is_named = evidence.asked || evidence.usual || (evidence.asked_values && !like_row);
    header.is_unique = header.is_named;
    if (header.is_named)
        header.guess = HEADER_YES;
    else if (like_row && evidence.above_numbers <= 1)
        header.guess = DOUBT_AS_HEADER;
    else
        header.guess = is_blank(*lines_comment_text(line)) ? DOUBT_SLIGHT : HEADER_YES;
    return header;
}

/* The same without its fields. */
static struct header look_at(const struct sample *sample, size_t index,
                             const struct table_hints *hints)
{
    struct header header = from_record(sample, index, hints);
    free(header.fields.at);
    header.fields = (struct fields){0};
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
    return prose || look_at(sample, next, hints).guess >= DOUBT_AS_HEADER ? next : sample->leading;
}

/* Whether the record, which is one field short, is the header rather than a title. */
static bool is_short_header(const struct sample *sample, size_t index,
                            const struct table_hints *hints)
{
    const struct record *record = &sample->records[index], *next = record + 1;
    if (record->fields.count + 1 != sample->width)
        return false;
    enum header_guess below = look_at(sample, index + 1, hints).guess;
    bool rows_end_in_separator = next->filled < sample->width && !record->has_number;
    bool above_row_names = !record->spaced && record->fields.count >= hints->least_width &&
                           below < DOUBT_AS_HEADER && has_row_names(sample, index + 1);
    return below != HEADER_YES &&
           (hints->matrix || hints->present || record->quoted == record->fields.count ||
            rows_end_in_separator || above_row_names || look_at(sample, index, hints).is_named);
}

/* The first record or the comment above it, whichever is more like a header. */
static struct header choose(const struct sample *sample, size_t index,
                            const struct table_hints *hints)
{
    struct header row = from_record(sample, index, hints),
                  comment = from_comment(sample, index, hints);
    bool comment_wins = comment.is_named || comment.guess > row.guess ||
                        (comment.guess == DOUBT_SLIGHT && row.guess == DOUBT_SLIGHT);
    if (hints->present) {
        comment_wins =
            comment.guess == HEADER_YES || (comment.guess && sample->records[index].has_number);
        row.guess = comment.guess = HEADER_YES;
    }
    free(comment_wins ? row.fields.at : comment.fields.at);
    return comment_wins ? comment : row;
}

struct header header_detect(const struct sample *sample, const struct table_hints *hints)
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
    if (header.guess > DOUBT_AS_DATA)
        return header;
    free(header.fields.at);
    return (struct header){.guess = header.guess, .titles = titles, .first_row = titles};
}
