#include "table/preamble.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MIN_ROWS = 3, MAX_CAPTIONS = 4 };

static bool has_only_words(const struct sample *sample, const struct profile *rows, size_t index)
{
    const struct record *record = &sample->records[index];
    struct likeness likeness = profile_compare(rows, &record->fields);
    return sample_fits(sample, record) && !record->has_number && likeness.clashing &&
           !likeness.fitting;
}

/* The last line of words above the first record that is clearly a row; or NOT_FOUND. A line or two
 * with a blank line and words after them are settings, even if they look like rows. */
static size_t find_last_words(const struct sample *sample, const struct profile *rows, size_t first)
{
    size_t last = NOT_FOUND;
    for (size_t r = first; r + MIN_ROWS < sample->count; r++) {
        struct likeness likeness = profile_compare(rows, &sample->records[r].fields);
        bool set_apart = r < first + MIN_ROWS && sample->records[r].spaced &&
                         has_only_words(sample, rows, r + 1);
        if (!set_apart && sample_fits(sample, &sample->records[r]) && !likeness.clashing &&
            2 * likeness.fitting > likeness.typed)
            break;
        last = has_only_words(sample, rows, r) ? r : last;
    }
    return last;
}

/* One point if the line could name every column, and one if it holds a name that was asked for. */
static int rank_names(const struct record *record, size_t width, const struct table_hints *hints)
{
    struct buffer text = {0};
    struct dict seen = {0};
    bool asked = false;
    for (size_t i = 0; i < width; i++) {
        const char *name = field_text(record->fields.at[i], &text);
        asked |= names_match(&hints->asked, name) != NOT_FOUND;
        if (*name ? name[text.length - 1] != ':' : i == 0)
            field_remember(&seen, record->fields.at[i]);
    }
    int rank = (seen.count == width) + asked;
    buffer_free(&text);
    dict_free(&seen);
    return rank;
}

/* Whether one of the record's words comes again in its column, from `first` on. */
static bool comes_again(const struct sample *sample, const struct record *record, size_t first)
{
    for (const struct record *row = sample->records + first; row < sample->records + sample->count;
         row++)
        for (size_t i = 0; i < sample->width && i < row->fields.count; i++)
            if (!field_is_empty(record->fields.at[i]) &&
                field_same(row->fields.at[i], record->fields.at[i]))
                return true;
    return false;
}

static struct preamble find_names(const struct sample *sample, const struct profile *rows,
                                  size_t first, const struct table_hints *hints)
{
    const struct record *records = sample->records;
    size_t last = find_last_words(sample, rows, first), names = last;
    if (last == NOT_FOUND)
        return (struct preamble){NOT_FOUND};
    for (size_t r = last; r > first && last - r < MAX_CAPTIONS; r--) {
        if (records[r - 1].spaced || !has_only_words(sample, rows, r - 1))
            break;
        if (rank_names(&records[r - 1], rows->width, hints) >=
            rank_names(&records[names], rows->width, hints))
            names = r - 1;
    }
    for (size_t r = names + 1; r <= last; r++)
        if (!profile_is_caption(rows, &records[r].fields) ||
            comes_again(sample, &records[r], last + 1))
            return (struct preamble){NOT_FOUND};
    /* A line that stood above too is the header of a file that was appended. */
    for (size_t r = first; r < names; r++)
        if (fields_signature(&records[r].fields) == fields_signature(&records[names].fields))
            return (struct preamble){NOT_FOUND};
    return (struct preamble){names, last + 1};
}

static size_t count_questions(const struct record *record)
{
    size_t count = 0;
    for (size_t i = 0; i < record->fields.count; i++) {
        struct field text = field_inside(record->fields.at[i]);
        count +=
            text.length && text.text[text.length - 1] == '?' && memchr(text.text, ' ', text.length);
    }
    return count;
}

/* Whether this record asks several questions, and no later one asks any. */
static bool asks_questions(const struct sample *sample, size_t index)
{
    bool asks = count_questions(&sample->records[index]) > 1 && !sample->records[index].has_number;
    for (size_t r = index + 1; r < sample->count && asks; r++)
        asks = !count_questions(&sample->records[r]);
    return asks;
}

struct preamble preamble_find(const struct sample *sample, size_t first,
                              const struct table_hints *hints)
{
    size_t words = first + 1, filled = 0;
    while (words + MIN_ROWS < sample->count && sample->records[words].has_number)
        words++;
    if (words + MIN_ROWS >= sample->count || hints->matrix)
        return (struct preamble){NOT_FOUND};
    for (size_t r = words; r < sample->count; r++)
        filled = sample_fits(sample, &sample->records[r]) ? MAX(filled, sample->records[r].filled)
                                                          : filled;

    /* The later records are surely rows, except that the last may hold totals. */
    size_t middle = MIN((words + sample->count + 1) / 2, sample->count - MIN_ROWS);
    struct profile rows = sample_profile(sample, middle, sample->count - 1,
                                         MIN(filled, sample->width), &hints->missing);
    struct preamble preamble = find_names(sample, &rows, first, hints);
    free(rows.at);
    if (preamble.names == NOT_FOUND && asks_questions(sample, first + 1))
        return (struct preamble){first, first + 2};
    return preamble;
}
