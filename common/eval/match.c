#include "eval/match.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "eval/ids.h"

#include <stdlib.h>

void match_add(struct matching *matching, size_t source, struct field id, const double *values)
{
    size_t padded = round_up(id.length + 1, MATCH_WORD),
           size = padded + matching->inputs->sources[source].width * MATCH_WORD;
    uint64_t hash = 0;
    if (matching->records.length / MATCH_WORD >= NO_RECORD)
        die("too many rows to match by --id");
    char *record = buffer_room(&matching->records, size);
    memset(record + padded - MATCH_WORD, 0, MATCH_WORD);
    memcpy(record, id.text, id.length);
    memcpy(record + padded, values, size - padded);
    for (size_t at = 0; at < id.length; at += MATCH_WORD)
        hash = random_mix(hash ^ bits_load(record + at));
    matching->hashes = grow(matching->hashes, matching->rows, sizeof *matching->hashes);
    matching->starts = grow(matching->starts, matching->rows, sizeof *matching->starts);
    matching->hashes[matching->rows] = hash;
    matching->starts[matching->rows++] = (uint32_t)(matching->records.length / MATCH_WORD);
    matching->records.length += size;
    matching->counts[source]++;
    for (; source < SOURCES; source++)
        matching->ends[source] = matching->records.length / MATCH_WORD;
}

static void count_bad(struct bad_ids *ids, const char *id)
{
    if (!ids->count++)
        ids->example = id;
}

/* Of the sorted records from `first` on that share a hash, moves those of the least id to the
 * front. Returns where they end. Different ids very seldom share a hash. */
static size_t gather_id(struct matching *matching, size_t first)
{
    uint32_t *starts = matching->starts;
    size_t end = first + 1;
    for (size_t i = end; i < matching->rows && matching->hashes[i] == matching->hashes[first];
         i++) {
        int order = strcmp(match_id_at(matching, starts[i]), match_id_at(matching, starts[first]));
        if (order > 0)
            continue;
        uint32_t start = starts[i];
        end = order < 0 ? first : end;
        starts[i] = starts[end];
        starts[end++] = start;
    }
    return end;
}

/* Records the match of one id, whose records are those from `first` to `end`. */
static void record_match(struct matching *matching, size_t first, size_t end)
{
    const char *id = match_id_at(matching, matching->starts[first]);
    uint32_t *match = memset(matching->matches[matching->ids++], 0xff, sizeof *matching->matches);
    size_t rows[SOURCES] = {0};
    for (const uint32_t *start = matching->starts + first; start < matching->starts + end;
         start++) {
        size_t source = (*start >= matching->ends[0]) + (*start >= matching->ends[1]);
        match[source] = *start;
        if (++rows[source] == 2) {
            count_bad(&matching->repeated[source], id);
            matching->repeats++;
        }
    }
    if (match_is_complete(matching, match))
        return;
    matching->unmatched++;
    for (size_t i = 0; i < SOURCES; i++)
        if (matching->inputs->sources[i].table && !rows[i] != !rows[matching->inputs->truth_source])
            count_bad(rows[i] ? &matching->extra[i] : &matching->lacking[i], id);
}

static void match_all(struct matching *matching)
{
    sort_tagged(matching->hashes, matching->starts, matching->rows);
    matching->matches = resize(NULL, matching->rows, sizeof *matching->matches);
    for (size_t first = 0, end, ahead = 0; first < matching->rows; first = end) {
        for (; ahead < MIN(first + 2 * MATCH_PREFETCHES, matching->rows); ahead++)
            __builtin_prefetch(match_id_at(matching, matching->starts[ahead]));
        end = gather_id(matching, first);
        record_match(matching, first, end);
    }
    free(matching->hashes);
    free(matching->starts);
}

void match_free(struct matching *matching)
{
    buffer_free(&matching->records);
    free(matching->matches);
}

/* The start of the record after the one at `start`. */
static size_t next_record(const struct matching *matching, size_t source, size_t start)
{
    return (size_t)((const char *)match_values_at(matching, start) - match_id_at(matching, 0)) /
               MATCH_WORD +
           matching->inputs->sources[source].width;
}

/* A new matching of the same rows in the same order, whose ids have only their first so many parts.
 * Unless `order` is DATE_ORDER_UNKNOWN, each id that found no match gets its usual spelling. That
 * is only a second try, because 1.1 and 1.10, or the hashes 0e12 and 0e34, may be different ids. */
static struct matching match_again(const struct matching *matching, size_t parts,
                                   enum date_order order)
{
    struct matching again = {
        .inputs = matching->inputs, .parts = parts, .respelled = matching->respelled || order};
    struct buffer spelled = {0};
    size_t words = matching->records.length / MATCH_WORD;
    bool *unmatched = allocate(words, sizeof *unmatched); /* by their starts */
    for (size_t i = 0; i < matching->ids && order; i++)
        for (size_t source = 0; source < SOURCES; source++)
            if (matching->matches[i][source] != NO_RECORD)
                unmatched[matching->matches[i][source]] =
                    !match_is_complete(matching, matching->matches[i]);
    for (size_t source = 0, start = 0; source < SOURCES; source++) {
        for (; start < matching->ends[source]; start = next_record(matching, source, start)) {
            struct field id = field_of(match_id_at(matching, start));
            if (parts < matching->parts)
                id.length = (uint32_t)ids_prefix(id.text, parts);
            if (unmatched[start]) {
                spelled.length = 0;
                again.refuted |= !ids_respell(id.text, parts, order, &spelled);
                id = field_of(buffer_text(&spelled));
            }
            match_add(&again, source, id, match_values_at(matching, start));
        }
    }
    free(unmatched);
    buffer_free(&spelled);
    match_all(&again);
    return again;
}

/* Whether the ids are plain numbers. It looks only at the first id. */
static bool are_numbers(const struct matching *matching)
{
    const char *id = match_id_at(matching, 0);
    bool numbers = true;
    for (size_t part = 0; part < matching->parts && numbers; part++) {
        struct field text = {id, (uint32_t)ids_prefix(id, 1)};
        numbers = ids_number(text, &(double){0});
        id += text.length + 1;
    }
    return numbers;
}

/* The ids that all files have; 0 if the matching cannot be used. */
static size_t count_matches(const struct matching *matching)
{
    return matching->repeats || matching->refuted ? 0 : matching->ids - matching->unmatched;
}

/* Frees one of two matchings, and returns the other. `rival` wins only with more matches. */
static struct matching better_of(struct matching matching, struct matching rival)
{
    bool wins = count_matches(&rival) > count_matches(&matching);
    match_free(wins ? &matching : &rival);
    return wins ? rival : matching;
}

/* Guessed numbers must all match by value, since two files may count from 0 and from 1. */
static struct matching retry_by_value(struct matching matching, bool guessed)
{
    bool may_help = false;
    for (size_t i = 0; i < SOURCES; i++)
        may_help |= matching.lacking[i].count && matching.extra[i].count;
    if (matching.repeats || !may_help)
        return matching;
    struct matching again = match_again(&matching, matching.parts, DATE_MDY);
    if (again.repeats || again.unmatched || again.refuted)
        again = better_of(again, match_again(&matching, matching.parts, DATE_DMY));
    if (!guessed || !again.unmatched || !are_numbers(&matching))
        return better_of(matching, again);
    match_free(&again);
    return matching;
}

/* A guessed part may be a column that simply differs between the files. So the last parts are left
 * out, if more rows match without them. */
void match_by_ids(struct matching *matching, bool guessed)
{
    match_all(matching);
    *matching = retry_by_value(*matching, guessed);
    for (size_t parts = matching->parts - 1;
         guessed && parts > 0 && matching->unmatched && !matching->repeats; parts--)
        *matching = better_of(
            *matching, retry_by_value(match_again(matching, parts, DATE_ORDER_UNKNOWN), true));
}

bool match_allows_order(const struct matching *matching)
{
    size_t starts[SOURCES] = {0, matching->ends[0], matching->ends[1]}, in_place = 0;
    const struct source *sources = matching->inputs->sources;
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++)
        if (sources[i].table && matching->counts[i] != matching->counts[SOURCE_MAIN])
            return false;
    for (size_t row = 0; row < matching->counts[SOURCE_MAIN]; row++) {
        const char *id = match_id_at(matching, starts[SOURCE_MAIN]);
        bool same = true;
        for (size_t i = 0; i < SOURCES; i++) {
            if (!sources[i].table)
                continue;
            same &= !strcmp(match_id_at(matching, starts[i]), id);
            starts[i] = next_record(matching, i, starts[i]);
        }
        in_place += same;
    }
    return in_place >= count_matches(matching) || are_numbers(matching);
}

void match_in_order(struct matching *matching)
{
    matching->ids = matching->counts[SOURCE_MAIN];
    memset(matching->matches, 0xff, matching->ids * sizeof *matching->matches);
    for (size_t i = 0, start = 0; i < SOURCES; i++) {
        for (size_t row = 0; row < matching->counts[i]; row++) {
            matching->matches[row][i] = (uint32_t)start;
            start = next_record(matching, i, start);
        }
    }
}
