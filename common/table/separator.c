#include "table/separator.h"

#include "text/number.h"

#include <string.h>

/* A header that is one name short, but has the separator, is no title. */
static size_t count_titles(const struct sample *sample)
{
    size_t names = sample->leading ? sample->records[sample->leading - 1].fields.count : 0;
    return sample->leading - (names > 1 && names + 1 == sample->width);
}

static bool fits_better(const struct sample *a, const struct sample *b)
{
    return a->misfits != b->misfits ? a->misfits < b->misfits : count_titles(a) < count_titles(b);
}

static bool starts_with_two_numbers(struct field field, char separator)
{
    struct amount amount;
    double value;
    if (!memchr(field.text, ' ', field.length) ||
        (amount_parse(field.text, field.length, &amount) && (amount.mark || *amount.unit)))
        return false;
    size_t first = strcspn(field.text, " ");
    const char *second = field.text + first + strspn(field.text + first, " ");
    return number_parse(field.text, first, separator != ',', &value) &&
           number_parse(second, strcspn(second, " \t\r\n"), separator != ',', &value);
}

/* The separator is there, and is no mark within a number. */
static bool holds_separator(struct field field, char separator)
{
    struct amount amount;
    return memchr(field.text, separator, field.length) &&
           (field.text[field.length - 1] == separator || !field_amount(field, &amount));
}

static bool is_separator(struct field field, char separator)
{
    return field.length == 1 && *field.text == separator;
}

static bool any_field(const struct sample *sample, bool test(struct field, char), char separator)
{
    for (size_t r = sample->leading; r < sample->count; r++) {
        const struct fields *fields = &sample->records[r].fields;
        for (size_t i = 0; i < fields->count; i++)
            if (!fields->at[i].quoted && test(fields->at[i], separator))
                return true;
    }
    return false;
}

static bool has_uncut_row(const struct sample *sample)
{
    for (size_t r = sample->leading; r < sample->count; r++)
        if (sample->records[r].fields.count < 2)
            return true;
    return false;
}

/* Whether `later` takes the place of the best separator before it. Blanks are often within fields,
 * so white space has to show that they are not. */
static bool wins(const struct sample *later, const struct sample *best)
{
    char separator = later->dialect.separator, rival = best->dialect.separator;
    if (later->width < 2 || best->width < 2)
        return later->width > 1 || (best->width < 2 && separator == WHITE_SPACE);
    if (fits_better(best, later) ||
        (later->misfits == best->misfits && later->leading > best->leading))
        return false;
    bool better = fits_better(later, best);
    if (separator == WHITE_SPACE && rival == '\t')
        return better || any_field(best, starts_with_two_numbers, '\t');
    if (separator == WHITE_SPACE ? better && has_uncut_row(best)
                                 : better || later->quoted > best->quoted)
        return true;
    if (rival == WHITE_SPACE)
        return any_field(best, is_separator, separator);
    return rival != '\t' && !any_field(later, holds_separator, rival);
}

/* A separator that lost only by coming later. */
static bool is_rival(const struct sample *later, const struct sample *best)
{
    char separator = later->dialect.separator;
    if (best->dialect.separator == '\t' || later->width <= best->width || fits_better(best, later))
        return false;
    return separator == WHITE_SPACE ? later->quoted > best->quoted
                                    : any_field(best, holds_separator, separator);
}

static bool is_worth_trying(const struct sample *best, char separator,
                            const struct table_hints *hints)
{
    bool perfect = best->width > 1 && !best->misfits && !best->leading;
    bool present = memchr(best->start, separator, (size_t)(best->end - best->start));
    if (separator == WHITE_SPACE)
        return present || !perfect;
    if (separator == hints->never_separator || (separator == '|' && hints->matrix))
        return false;
    return present && (!perfect || best->dialect.separator != '\t');
}

static bool is_one_value(const struct sample *sample, const struct record *record,
                         const struct table_hints *hints)
{
    struct field line = {record->text, (uint32_t)(record->end - record->text)};
    if (record->fields.count < 2)
        return sample->dialect.separator == WHITE_SPACE || record->has_number ||
               missing_matches(&hints->missing, field_inside(record->fields.at[0]), false);
    if (sample->dialect.separator == WHITE_SPACE)
        return !record->quoted && !memchr(line.text, '\t', line.length) &&
               (!record->has_number || (field_looks_numeric(line) && record->fields.count == 2 &&
                                        !field_looks_numeric(record->fields.at[0]) !=
                                            !field_looks_numeric(record->fields.at[1])));
    return sample->dialect.separator == ',' && record->filled == record->fields.count &&
           field_looks_numeric(line);
}

bool separator_may_be_text(const struct sample *sample, size_t first,
                           const struct table_hints *hints)
{
    for (size_t r = first; r < sample->count; r++)
        if (!is_one_value(sample, &sample->records[r], hints))
            return false;
    return sample->width > 1;
}

static bool is_known_name(struct field field, const struct table_hints *hints)
{
    struct buffer buffer = {0};
    const char *name = field_text(field, &buffer);
    bool known = names_match(&hints->asked, name) != NOT_FOUND ||
                 names_find(&hints->usual, name) != NOT_FOUND;
    buffer_free(&buffer);
    return known;
}

/* Whether the first record is the name of a single column, and no title. */
static bool has_one_name(const struct sample *sample, const struct table_hints *hints)
{
    const struct record *top = &sample->records[0];
    if (top->fields.count != 1 || top->spaced || sample->leading > 1 ||
        (top->has_number && !hints->one_column))
        return false;
    struct field name = top->fields.at[0];
    return hints->one_column || name.quoted || !memchr(name.text, ' ', name.length) ||
           is_known_name(name, hints);
}

static bool is_one_column(const struct sample *sample, const struct table_hints *hints)
{
    bool named = has_one_name(sample, hints), white = sample->dialect.separator == WHITE_SPACE;
    const struct record *top = &sample->records[0];
    if (named && hints->one_phrase && is_known_name(top->fields.at[0], hints) && !sample->quoted)
        return true;
    if (hints->matrix || hints->least_width > 1 || (!named && !hints->one_column))
        return false;
    if (!named && top->fields.count > 1 && is_known_name(top->fields.at[0], hints) &&
        !sample->misfits)
        return false;
    size_t ragged = sample->misfits + sample->leading - (named && sample->leading);
    if (separator_may_be_text(sample, named, hints))
        return ragged || (named && (hints->one_column || !white));

    /* Free text, which holds any number of blanks and commas. */
    return (white || sample->dialect.separator == ',') && ragged > 1 && 4 * ragged >= sample->count;
}

/* As 1,9 and 2,1 do, which may be numbered rows. */
static bool counts_rows(const struct sample *sample)
{
    double number, last = 0;
    for (size_t r = 1; r < sample->count; r++, last = number)
        if (sample->records[r].fields.count < 2 ||
            !field_number(sample->records[r].fields.at[0], false, &number) ||
            (r > 1 && number != last + 1))
            return false;
    return true;
}

void separator_detect(struct sample *sample, struct dialect dialect,
                      const struct table_hints *hints)
{
    for (const char *separator = "\t;, |"; *separator; separator++) {
        if (!is_worth_trying(sample, *separator, hints))
            continue;
        struct sample other = *sample;
        other.count = 0;
        dialect.separator = *separator;
        sample_cut(&other, dialect);
        if (wins(&other, sample)) {
            sample_free(sample);
            *sample = other;
        } else {
            if (is_rival(&other, sample))
                sample->rival = *separator;
            sample_free(&other);
        }
    }
    if (sample->width == 1 || (sample->width && is_one_column(sample, hints))) {
        bool in_doubt = sample->width > 1 && !hints->one_phrase && counts_rows(sample);
        char rival = (char)(in_doubt ? sample->dialect.separator : 0);
        dialect.separator = '\t';
        sample_cut(sample, dialect);
        sample->rival = rival;
    }
}
