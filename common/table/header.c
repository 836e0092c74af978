#include "table/header.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A line that may be the header, and the rows under it. */
struct candidate {
    const struct sample *sample;
    const struct header_hints *hints;
    struct fields top;
    size_t below; /* the first record under it */
};

static bool is_number(const struct candidate *candidate, struct field field, double *value)
{
    return field_number(field, candidate->sample->separator != ',', value);
}

static bool is_text(const struct candidate *candidate, struct field field)
{
    double value;
    return !field_is_empty(field) && !is_number(candidate, field, &value) &&
           !missing_matches(&candidate->hints->missing, field, false);
}

static bool holds_asked_name(const struct candidate *candidate)
{
    struct buffer name = {0};
    bool found = candidate->top.count && (field_equals(candidate->top.at[0], MATRIX_CORNER) ||
                                          field_equals(candidate->top.at[0], PERCENT_CORNER));
    for (size_t i = 0; i < candidate->top.count && !found; i++)
        found = is_text(candidate, candidate->top.at[i]) &&
                names_find(&candidate->hints->asked, field_text(candidate->top.at[i], &name)) !=
                    NOT_FOUND;
    buffer_free(&name);
    return found;
}

struct evidence {
    bool recurs;        /* some text of the top row comes again in its column */
    bool above_numbers; /* some text of it stands above a column of numbers */
};

static struct evidence look_below(const struct candidate *candidate)
{
    const struct fields *top = &candidate->top;
    struct evidence evidence = {0};
    uint64_t signature = fields_signature(top); /* the header may come again, in any order */
    struct fields row = {0};
    long *lead = allocate(top->count, sizeof *lead); /* of numbers over text */
    double value;
    for (size_t r = candidate->below; r < candidate->sample->count; r++) {
        bool same_text = false;
        sample_split(candidate->sample, candidate->sample->records[r].text, &row);
        for (size_t i = 0; i < MIN(row.count, top->count); i++) {
            if (is_text(candidate, top->at[i])) {
                same_text |= field_same(row.at[i], top->at[i]);
                lead[i] += is_number(candidate, row.at[i], &value) - is_text(candidate, row.at[i]);
            }
        }
        evidence.recurs |=
            same_text && (r == candidate->below || fields_signature(&row) != signature);
    }
    for (size_t i = 0; i < top->count; i++)
        evidence.above_numbers |= lead[i] > 0;
    free(lead);
    free(row.at);
    return evidence;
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

/* Names differ from each other, and those that are numbers are whole, such as years. */
static bool could_be_names(const struct candidate *candidate, struct dict *names)
{
    double value;
    for (size_t i = 0; i < candidate->top.count; i++) {
        struct field field = candidate->top.at[i];
        if (field_is_empty(field) && i == 0)
            continue;
        if (is_number(candidate, field, &value) ? value != floor(value)
                                                : !is_text(candidate, field))
            return false;
        if (!remember(names, field))
            return false;
    }
    return true;
}

/* No name occurs below, where the values repeat and there is no number. */
static bool stands_out(const struct candidate *candidate, const struct dict *names)
{
    struct dict values = {0};
    struct fields row = {0};
    size_t total = 0;
    bool apart = candidate->below + 2 <= candidate->sample->count;
    for (size_t r = candidate->below; r < candidate->sample->count && apart; r++) {
        sample_split(candidate->sample, candidate->sample->records[r].text, &row);
        for (size_t i = 0; i < row.count; i++, total++) {
            struct field inside = field_inside(row.at[i]);
            apart &= dict_find(names, inside.text, inside.length) == NOT_FOUND;
            remember(&values, inside);
        }
    }
    apart &= 2 * values.count <= total;
    dict_free(&values);
    free(row.at);
    return apart;
}

static bool is_apart(const struct candidate *candidate)
{
    struct dict names = {0};
    bool apart = could_be_names(candidate, &names) && stands_out(candidate, &names);
    dict_free(&names);
    return apart;
}

/* Such as "1.2.3", which may be a number gone wrong. */
static bool starts_like_number(const struct fields *fields)
{
    struct field first = field_inside(fields->at[0]);
    return first.length && strchr("0123456789+-.", *first.text);
}

/* As pandas names the columns of an array: ",0,1,2". */
static bool counts_columns(const struct candidate *candidate)
{
    double value;
    for (size_t i = 1; i < candidate->top.count; i++)
        if (!is_number(candidate, candidate->top.at[i], &value) || value != (double)(i - 1))
            return false;
    return candidate->top.count > 1 && field_is_empty(candidate->top.at[0]);
}

enum confidence { DATA, DOUBTFUL, LIKELY, ASKED_FOR };

static enum confidence row_confidence(const struct candidate *candidate,
                                      const struct record *record)
{
    struct evidence evidence = look_below(candidate);
    if (holds_asked_name(candidate) && !evidence.recurs)
        return ASKED_FOR;
    if (evidence.recurs)
        return DATA;
    if (!record->has_number && evidence.above_numbers)
        return LIKELY;
    if (!record->has_number && candidate->hints->only_numbers && record->filled &&
        is_text(candidate, candidate->top.at[record->filled - 1]))
        return LIKELY;
    struct dict names = {0};
    bool possible =
        could_be_names(candidate, &names) &&
        (evidence.above_numbers || counts_columns(candidate) ||
         (!record->has_number && candidate->top.count > 1 && stands_out(candidate, &names)));
    dict_free(&names);
    return possible ? DOUBTFUL : DATA;
}

/* A '#' line of the table's width. The # is itself the name where no other follows it. */
static enum confidence comment_confidence(struct candidate *candidate, const struct record *row)
{
    const struct sample *sample = candidate->sample;
    if (!row->comment)
        return DATA;
    const char *names = fields_comment(row->comment), *end = line_after(line_end(names));
    if (*names == sample->separator && *names != WHITE_SPACE)
        names--;
    const char separators[] = {sample->separator, WHITE_SPACE};
    double value;
    for (size_t i = 0; i < COUNT(separators); i++)
        if (fields_split(&candidate->top, names, end, separators[i]) &&
            candidate->top.count == sample->width &&
            !is_number(candidate, candidate->top.at[0], &value))
            return holds_asked_name(candidate) ? ASKED_FOR : is_blank(*names) ? DOUBTFUL : LIKELY;
    return DATA;
}

static struct candidate candidate_at(const struct sample *sample, const struct header_hints *hints,
                                     size_t record)
{
    struct candidate candidate = {.sample = sample, .hints = hints, .below = record + 1};
    sample_split(sample, sample->records[record].text, &candidate.top);
    return candidate;
}

/* A spreadsheet pads a title to the table's width, as in "Results,,,". */
static size_t count_titles(const struct sample *sample, const struct header_hints *hints)
{
    size_t next = sample->leading;
    while (next + 1 < sample->count && sample->width > 1 && sample->records[next].filled == 1 &&
           !sample->records[next].has_number)
        next++;
    if (next == sample->leading)
        return next;
    struct candidate candidate = candidate_at(sample, hints, next);
    bool headed = row_confidence(&candidate, &sample->records[next]) != DATA;
    sample_split(sample, sample->records[sample->leading].text, &candidate.top);
    bool prose =
        candidate.top.count && memchr(candidate.top.at[0].text, ' ', candidate.top.at[0].length);
    free(candidate.top.at);
    return headed || (prose && sample->width > 2) ? next : sample->leading;
}

static bool find_short(struct header *header, const struct sample *sample,
                       const struct header_hints *hints)
{
    size_t at = header->titles - (header->titles > 0);
    const struct record *record = &sample->records[at];
    if (record->width + 1 != sample->width || (!header->titles && !hints->matrix))
        return false;
    struct candidate candidate = candidate_at(sample, hints, at),
                     next = candidate_at(sample, hints, at + 1);
    bool padded = sample->records[at + 1].filled < sample->width && !record->has_number;
    bool found = (record->all_quoted || hints->matrix || padded || holds_asked_name(&candidate)) &&
                 row_confidence(&next, &sample->records[at + 1]) < LIKELY;
    free(next.top.at);
    if (found)
        *header = (struct header){.line = record->text,
                                  .fields = candidate.top,
                                  .is_short = true,
                                  .titles = at,
                                  .first_row = at + 1};
    else
        free(candidate.top.at);
    return found;
}

struct header header_find(const struct sample *sample, const struct header_hints *hints)
{
    size_t titles = count_titles(sample, hints);
    struct header header = {.titles = titles, .first_row = titles};
    if (hints->absent || find_short(&header, sample, hints))
        return header;

    const struct record *record = &sample->records[titles];
    struct candidate row = candidate_at(sample, hints, titles),
                     comment = {.sample = sample, .hints = hints, .below = titles};
    enum confidence in_comment = comment_confidence(&comment, record),
                    in_row = row_confidence(&row, record);
    if (hints->present && in_comment < LIKELY && (!in_comment || !record->has_number))
        in_row = ASKED_FOR;
    if (in_row > in_comment || (in_row == LIKELY && in_comment == LIKELY)) {
        header = (struct header){.line = record->text,
                                 .fields = row.top,
                                 .doubtful = in_row == DOUBTFUL ||
                                             (in_row == LIKELY && starts_like_number(&row.top)),
                                 .titles = titles,
                                 .first_row = titles + 1};
        header.certain = !look_below(&row).recurs;
        row.top.at = NULL;
    } else if (in_comment) {
        header = (struct header){
            .line = record->comment, .fields = comment.top, .titles = titles, .first_row = titles};
        header.certain = in_comment == ASKED_FOR;
        comment.top.at = NULL;
    } else {
        header.overlooked = sample->width == 1 && !record->has_number && is_apart(&row);
    }
    free(row.top.at);
    free(comment.top.at);
    return header;
}
