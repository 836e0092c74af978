/* Compares a line with the rows under it, for the guess whether it is their header. */
#include "table/guess.h"

#include "base/memory.h"

#include <math.h>

static bool is_word(struct field field, const struct table_hints *hints)
{
    return !field_is_empty(field) && !sample_is_number(field) &&
           !missing_matches(&hints->missing, field, false);
}

static bool has_any(struct field field, const char *bytes)
{
    for (size_t i = 0; i < field.length; i++)
        if (strchr(bytes, field.text[i]))
            return true;
    return false;
}

static bool has_digit(struct field field)
{
    for (size_t i = 0; i < field.length; i++)
        if (field.text[i] >= '0' && field.text[i] <= '9')
            return true;
    return false;
}

/* Returns whether the field was new. */
static bool remember(struct dict *seen, struct field field)
{
    field = field_inside(field);
    if (dict_find(seen, field.text, field.length) != NOT_FOUND)
        return false;
    dict_add(seen, field.text, field.length, 0);
    return true;
}

/* A line and the rows under it. */
struct candidate {
    const struct sample *sample;
    const struct fields *line;
    size_t first_row;
    enum { NOT_COMPARED, SAME_FIELDS, OTHER_FIELDS } rows[SAMPLE_LINES];
};

/* A row that is the line once more, in any order, may be the header of a file that was appended. */
static bool is_value(struct candidate *candidate, size_t column)
{
    const struct fields *line = candidate->line;
    for (size_t r = candidate->first_row; r < candidate->sample->count; r++) {
        const struct fields *row = &candidate->sample->records[r].fields;
        if (column >= row->count || !field_same(row->at[column], line->at[column]))
            continue;
        if (r == candidate->first_row || line->count == 1)
            return true;
        if (candidate->rows[r] == NOT_COMPARED)
            candidate->rows[r] =
                fields_signature(row) == fields_signature(line) ? SAME_FIELDS : OTHER_FIELDS;
        if (candidate->rows[r] == OTHER_FIELDS)
            return true;
    }
    return false;
}

static void look_below(struct evidence *evidence, const struct sample *sample, struct field word,
                       size_t column, const struct table_hints *hints)
{
    size_t numbers = 0, words = 0, codes = 0;
    for (size_t r = sample->count - evidence->rows; r < sample->count; r++) {
        const struct fields *row = &sample->records[r].fields;
        if (column >= row->count)
            continue;
        if (sample_is_number(row->at[column])) {
            numbers++;
        } else if (is_word(row->at[column], hints)) {
            codes += codes == words && has_digit(row->at[column]);
            words++;
        }
    }
    evidence->above_numbers += numbers > words;
    if (words > 1 && codes == words)
        ++*(has_digit(word) ? &evidence->among_codes : &evidence->above_codes);
}

static void weigh_word(struct evidence *evidence, struct candidate *candidate, size_t column,
                       const struct table_hints *hints)
{
    struct buffer buffer = {0};
    struct field word = candidate->line->at[column];
    const char *name = field_text(word, &buffer);
    name += column == 0 && *name == '#' && candidate->sample->dialect.no_comments;
    bool asked = names_find(&hints->asked, name) != NOT_FOUND || !strcmp(name, MATRIX_CORNER) ||
                 !strcmp(name, PERCENT_CORNER);
    if (is_value(candidate, column)) {
        ++*(asked ? &evidence->asked_values : &evidence->values);
    } else {
        evidence->asked += asked;
        evidence->usual += !asked && names_find(&hints->usual, name) != NOT_FOUND;
        look_below(evidence, candidate->sample, word, column, hints);
    }
    buffer_free(&buffer);
}

static void weigh_number(struct evidence *evidence, struct field field)
{
    double value = NAN;
    bool whole =
        field_number(field, false, &value) && value == floor(value) && !has_any(field, ".");
    if (!evidence->numbers)
        evidence->first_number = value;
    evidence->counting &= whole && value == evidence->first_number + (double)evidence->numbers;
    evidence->could_be_names &= whole;
    evidence->numbers++;
}

static double fraction_share(const struct sample *sample, const struct fields *line,
                             size_t first_row)
{
    size_t numbers = 0, fractions = 0;
    for (size_t r = first_row; r < sample->count; r++) {
        const struct fields *row = &sample->records[r].fields;
        for (size_t i = 0; i < MIN(row->count, line->count); i++) {
            if (sample_is_number(line->at[i]) && sample_is_number(row->at[i])) {
                numbers++;
                fractions += has_any(row->at[i], ".,");
            }
        }
    }
    return numbers ? (double)fractions / (double)numbers : 0;
}

struct evidence evidence_gather(const struct sample *sample, const struct fields *line,
                                size_t first_row, const struct table_hints *hints)
{
    struct evidence evidence = {
        .rows = sample->count - first_row, .counting = true, .could_be_names = true};
    struct candidate candidate = {.sample = sample, .line = line, .first_row = first_row};
    struct dict seen = {0};
    for (size_t i = 0; i < line->count; i++) {
        struct field field = line->at[i];
        if (sample_is_number(field))
            weigh_number(&evidence, field);
        else if (is_word(field, hints))
            weigh_word(&evidence, &candidate, i, hints);
        else if (i > 0 || !field_is_empty(field))
            evidence.could_be_names = false;
        evidence.could_be_names = evidence.could_be_names && remember(&seen, field);
    }
    evidence.counting &= evidence.numbers > 0;
    if (evidence.counting)
        evidence.fraction_share = fraction_share(sample, line, first_row);
    dict_free(&seen);
    return evidence;
}

enum novelty evidence_novelty(const struct sample *sample, const struct fields *line,
                              size_t first_row)
{
    struct dict names = {0}, values = {0};
    size_t total = 0;
    bool novel = true;
    for (size_t i = 0; i < line->count; i++)
        if (!field_is_empty(line->at[i]))
            remember(&names, line->at[i]);
    for (size_t r = first_row; r < sample->count && novel; r++) {
        const struct fields *row = &sample->records[r].fields;
        for (size_t i = 0; i < row->count; i++, total++) {
            struct field inside = field_inside(row->at[i]);
            novel &= dict_find(&names, inside.text, inside.length) == NOT_FOUND;
            remember(&values, inside);
        }
    }
    bool repeat = first_row + 2 <= sample->count && 2 * values.count <= total;
    dict_free(&names);
    dict_free(&values);
    if (!novel)
        return NOVELTY_NONE;
    return repeat ? NOVELTY_STRIKING : NOVELTY_NEW;
}
