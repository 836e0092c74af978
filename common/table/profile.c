#include "table/profile.h"

#include "base/memory.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

/* The printed parts of a total may have been rounded. */
#define TOTAL_TOLERANCE 0.005

enum {
    MAX_CLASS_NUMBER = 20, /* whole numbers up to this may be labels, among which words are too */
    MIN_UNNAMED_TOTAL_ROWS = 5,
};

enum content { CONTENT_NONE, CONTENT_NUMBER, CONTENT_STAMP, CONTENT_WORD };

/* Fills in the amount of a number. */
static enum content content_of(const struct profile *profile, struct field field,
                               struct amount *amount)
{
    struct field inside = field_inside(field);
    if (missing_matches(profile->missing, inside, false))
        return CONTENT_NONE;
    if (field_amount(field, amount))
        return CONTENT_NUMBER;
    return isdigit((unsigned char)*inside.text) || field_looks_numeric(field) ? CONTENT_STAMP
                                                                              : CONTENT_WORD;
}

static bool is_typed(const struct field_profile *column)
{
    return !column->words && column->numbers + column->stamps;
}

/* A blank may follow only the first of the words. */
static bool starts_with_one_of(struct field field, const char *const *words, size_t count)
{
    struct field word = field_trimmed(field_inside(field));
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(words[i]);
        bool goes_on = word.length > length && strchr(i ? ":(" : ":( ", word.text[length]);
        if ((word.length == length || goes_on) && !strncasecmp(word.text, words[i], length))
            return true;
    }
    return false;
}

bool profile_names_total(struct field field)
{
    static const char *const words[] = {
        "total", "totals", "totale", "totaal",         "grand total", "sum",     "summe",
        "somme", "suma",   "gesamt", "gesamtergebnis", "insgesamt",   "overall", "all"};
    return starts_with_one_of(field, words, COUNT(words));
}

bool profile_is_footnote(const struct fields *line)
{
    static const char *const words[] = {"average", "avg",     "mean", "median",
                                        "minimum", "maximum", "count"};
    bool has_number = false;
    for (size_t i = 0; i < line->count && !has_number; i++)
        has_number = field_amount(line->at[i], &(struct amount){0});
    return !has_number || starts_with_one_of(*line->at, words, COUNT(words));
}

/* The first field that is not empty, if it names a total; else NOT_FOUND. */
static size_t find_total_word(const struct fields *row)
{
    size_t first = 0;
    while (first + 1 < row->count && field_is_empty(row->at[first]))
        first++;
    return profile_names_total(row->at[first]) ? first : NOT_FOUND;
}

void profile_add(struct profile *profile, const struct fields *row)
{
    for (size_t i = 0; i < profile->width; i++) {
        struct field_profile *column = &profile->at[i];
        struct field field = row->at[i];
        struct amount amount = {0};
        bool plain = field.length && !profile->missing->number_count &&
                     number_parse_quickly(field.text, field.length, &amount.with_point) &&
                     (column->notation.shown || !memchr(field.text, '.', field.length));
        amount.with_comma = amount.with_point;
        enum content content = plain ? CONTENT_NUMBER : content_of(profile, field, &amount);
        column->words += content == CONTENT_WORD;
        column->stamps += content == CONTENT_STAMP;
        if (content != CONTENT_NUMBER)
            continue;
        double value = amount_value(&amount, profile->decimal_mark);
        notation_survey(&column->notation, &amount);
        column->numbers++;
        column->has_fractions |= value != floor(value);
        column->sum += value;
        column->largest = MAX(column->largest, fabs(value));
    }
    profile->has_total |= find_total_word(row) != NOT_FOUND;
    profile->rows++;
}

struct likeness profile_compare(const struct profile *profile, const struct fields *line)
{
    struct likeness likeness = {0};
    for (size_t i = 0; i < MIN(profile->width, line->count); i++) {
        const struct field_profile *column = &profile->at[i];
        enum content content = content_of(profile, line->at[i], &(struct amount){0});
        if (is_typed(column)) {
            likeness.typed++;
            likeness.fitting +=
                content == CONTENT_NUMBER || (content == CONTENT_STAMP && column->stamps);
            likeness.clashing += content == CONTENT_WORD;
        } else {
            likeness.others += content != CONTENT_NONE;
        }
    }
    return likeness;
}

/* A row may have a word in place of a number by mistake. So the words must have the marks of units
 * or questions; or they stand above measurements, and differ from each other or stand alone. */
bool profile_is_caption(const struct profile *profile, const struct fields *line)
{
    struct likeness likeness = profile_compare(profile, line);
    const struct field *first = NULL;
    bool marked = false, measured = false, differ = false;
    for (size_t i = 0; i < profile->width; i++) {
        const struct field_profile *column = &profile->at[i];
        struct field word = field_inside(line->at[i]);
        if (!is_typed(column) || content_of(profile, word, &(struct amount){0}) != CONTENT_WORD)
            continue;
        if (*word.text == '#') /* a spreadsheet's error */
            return false;
        marked |= strcspn(word.text, "?([{/%\r\n") < word.length;
        measured |= column->stamps || column->has_fractions || column->largest > MAX_CLASS_NUMBER;
        first = first ? first : &line->at[i];
        differ |= !field_same(*first, line->at[i]);
    }
    return !likeness.fitting &&
           (marked || (measured && profile->width > 1 && (differ || !likeness.others)));
}

bool profile_takes_comment(const struct profile *profile, const char *line, struct dialect dialect,
                           struct fields *fields)
{
    const struct field_profile *first = profile->at;
    if (dialect.format != FORMAT_TABLE || !strchr(",;\t", dialect.separator) ||
        profile->width < 2 || *line != '#' || strchr(" \t\r\n#", line[1]) ||
        (profile->rows && first->words <= first->numbers + first->stamps) ||
        !fields_split(fields, line, line_end(line) + 1, dialect))
        return false;
    while (fields->count > profile->width && !fields->at[fields->count - 1].length)
        fields->count--;
    return fields->count == profile->width && !profile_compare(profile, fields).clashing;
}

/* Where only the first rows are known, a sum is at least half of what they would add up to. */
static bool may_be_sum(const struct profile *profile, const struct field_profile *column,
                       double value, uint64_t rows)
{
    if (profile->complete)
        return value != 0 && fabs(value - column->sum) <= TOTAL_TOLERANCE * fabs(value);
    double expected = column->sum * (double)rows / (double)profile->rows;
    return expected != 0 && value / expected >= 0.5;
}

/* With a word such as Total, one number is enough: a sum, or where only the first rows are known,
 * one that is larger than any of those. Total may well be a name, but not among numbers or dates.
 * Without the word, all numbers must be sums. Unless two of them are proved, the row must also
 * start with a missing value, and hold nothing but numbers. */
bool profile_is_total(const struct profile *profile, const struct fields *row, uint64_t others)
{
    size_t word = profile->has_total ? NOT_FOUND : find_total_word(row);
    size_t numbers = 0, blanks = 0, larger = 0, sums = 0;
    for (size_t i = 0; i < profile->width; i++) {
        const struct field_profile *column = &profile->at[i];
        struct amount amount;
        enum content content = content_of(profile, row->at[i], &amount);
        blanks += content == CONTENT_NONE;
        if (content != CONTENT_NUMBER)
            continue;
        double value = amount_value(&amount, profile->decimal_mark);
        numbers++;
        larger += fabs(value) > column->largest;
        sums += may_be_sum(profile, column, value, others);
    }
    if (word != NOT_FOUND && profile->rows > 1)
        return (profile->complete ? sums : larger) ||
               (numbers && is_typed(&profile->at[word]) &&
                (profile->at[word].stamps || profile->at[word].largest > MAX_CLASS_NUMBER));
    if (profile->rows < MIN_UNNAMED_TOTAL_ROWS || !larger || sums < numbers)
        return false;
    if (profile->complete && larger > 1)
        return numbers < profile->width;
    return larger == numbers &&
           content_of(profile, *row->at, &(struct amount){0}) == CONTENT_NONE &&
           numbers + blanks == profile->width;
}

void profile_decide_marks(struct profile *profile, bool comma_table)
{
    for (struct field_profile *column = profile->at; column < profile->at + profile->width;
         column++) {
        notation_decide(&column->notation,
                        (struct notation_hints){.table_mark = profile->decimal_mark,
                                                .comma_table = comma_table});
        column->mark = (char)(column->notation.doubtful ? 0 : column->notation.mark);
        if (column->words > column->numbers || column->stamps)
            column->mark = '.';
    }
}
