#include "table/separator.h"

#include "text/number.h"

#include <stdlib.h>
#include <string.h>

static bool better(const struct sample *a, const struct sample *b)
{
    return a->misfits != b->misfits ? a->misfits < b->misfits : a->leading < b->leading;
}

static bool starts_with_two_numbers(struct field field, char separator)
{
    const char *at = field.text, *end = at + field.length;
    double value;
    for (int found = 0; found < 2; found++) {
        const char *word = at;
        while (at < end && !is_blank(*at))
            at++;
        if (!number_parse(word, (size_t)(at - word), separator != ',', &value))
            return false;
        while (at < end && is_blank(*at))
            at++;
    }
    return true;
}

/* The separator is there, and is no decimal comma. */
static bool holds_separator(struct field field, char separator)
{
    double value;
    return memchr(field.text, separator, field.length) &&
           (field.text[field.length - 1] == separator || !field_number(field, true, &value));
}

static bool any_field(const struct sample *sample, bool test(struct field, char), char separator)
{
    struct fields fields = {0};
    bool found = false;
    for (size_t r = sample->leading; r < sample->count && !found; r++) {
        sample_split(sample, sample->records[r].text, &fields);
        for (size_t i = 0; i < fields.count && !found; i++)
            found = !fields.at[i].quoted && test(fields.at[i], separator);
    }
    free(fields.at);
    return found;
}

static bool splits_every_row(const struct sample *sample)
{
    for (size_t r = sample->leading; r < sample->count; r++)
        if (sample->records[r].width < 2)
            return false;
    return true;
}

static bool white_space_wins(const struct sample *white, const struct sample *rival)
{
    if (white->width < 2 || better(rival, white))
        return false;
    if (rival->separator == '\t')
        return better(white, rival) || any_field(rival, starts_with_two_numbers, '\t');
    if (better(white, rival) && !splits_every_row(rival))
        return true;
    return !any_field(white, holds_separator, rival->separator);
}

void separator_find(struct sample *best, const char *start, const char *end)
{
    struct sample other;
    bool found = false;
    for (const char *separator = "\t;,"; *separator; separator++) {
        if (!memchr(start, *separator, (size_t)(end - start)))
            continue;
        sample_cut(&other, start, end, *separator);
        if (other.width > 1 && (!found || better(&other, best))) {
            *best = other;
            found = true;
        }
    }
    sample_cut(&other, start, end, WHITE_SPACE);
    if (!found || white_space_wins(&other, best))
        *best = other;
}
