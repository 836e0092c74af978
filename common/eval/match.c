#include "eval/match.h"

#include "base/memory.h"
#include "base/pool.h"
#include "eval/ids.h"

#include <stdlib.h>

static void count_ids(struct id_count *sum, size_t count, struct field example)
{
    if (!sum->count)
        sum->example = example;
    sum->count += count;
}

static struct field id_at(const struct keyed_cursor *cursor, size_t at)
{
    return keyed_id(cursor->keyed, cursor->part, cursor->rows[at]);
}

/* A bit for each cursor that stands at the least id; none after the last. */
static unsigned find_least(const struct keyed_cursor cursors[MATCH_TABLES])
{
    const struct keyed_cursor *least = NULL;
    unsigned found = 0;
    for (unsigned i = 0; i < MATCH_TABLES; i++) {
        const struct keyed_cursor *cursor = &cursors[i];
        if (cursor->at == cursor->count)
            continue;
        int order = least ? keyed_compare(cursor, cursor->at, least, least->at) : -1;
        if (order < 0) {
            least = cursor;
            found = 0;
        }
        if (order <= 0)
            found |= 1u << i;
    }
    return found;
}

/* Returns the present row, and moves on to the next id. */
static uint32_t advance(struct keyed_cursor *cursor, struct id_count *repeated)
{
    size_t first = cursor->at++;
    while (cursor->at < cursor->count && cursor->hashes[cursor->at] == cursor->hashes[first] &&
           !keyed_compare(cursor, first, cursor, cursor->at))
        cursor->at++;
    if (cursor->at > first + 1)
        count_ids(repeated, 1, id_at(cursor, first));
    return cursor->rows[first];
}

static void match_part(void *context, size_t index)
{
    struct matching *matching = context;
    struct match_part part = {0};
    struct keyed_cursor cursors[MATCH_TABLES];
    size_t rows = 0;
    for (size_t i = 0; i < MATCH_TABLES; i++) {
        cursors[i] = keyed_sort(&matching->tables[i], index);
        rows += cursors[i].count;
    }
    part.matches = resize(NULL, rows + 1, sizeof *part.matches);
    for (unsigned found; (found = find_least(cursors)); part.count++) {
        const struct keyed_cursor *first = &cursors[__builtin_ctz(found)];
        if (found != matching->given)
            count_ids(&part.faults.unmatched[found], 1, id_at(first, first->at));
        for (size_t i = 0; i < MATCH_TABLES; i++)
            part.matches[part.count].rows[i] =
                found >> i & 1 ? advance(&cursors[i], &part.faults.repeated[i]) : NO_ROW;
    }
    part.matches = resize(part.matches, part.count + 1, sizeof *part.matches);
    matching->parts[index] = part;
    for (size_t i = 0; i < MATCH_TABLES; i++)
        keyed_free_cursor(&cursors[i]);
}

static void match_bytes(struct matching *matching)
{
    struct match_faults *all = &matching->faults;
    pool_run(match_part, matching, KEYED_PARTS);
    for (size_t part = 0; part < KEYED_PARTS; part++) {
        const struct match_faults *faults = &matching->parts[part].faults;
        for (size_t i = 0; i < COUNT(all->repeated); i++)
            count_ids(&all->repeated[i], faults->repeated[i].count, faults->repeated[i].example);
        for (size_t i = 0; i < COUNT(all->unmatched); i++)
            count_ids(&all->unmatched[i], faults->unmatched[i].count, faults->unmatched[i].example);
    }
}

/* The ids of `count` kinds; `kinds` gets how many of those have any. */
static size_t total(const struct id_count *ids, size_t count, size_t *kinds)
{
    size_t sum = 0;
    *kinds = 0;
    for (size_t i = 0; i < count; i++) {
        sum += ids[i].count;
        *kinds += ids[i].count > 0;
    }
    return sum;
}

static void copy_respelled(struct matching *to, const struct matching *from, size_t part,
                           struct match match, struct buffer *spelled)
{
    unsigned found = 0;
    for (unsigned i = 0; i < MATCH_TABLES; i++)
        found |= (unsigned)(match.rows[i] != NO_ROW) << i;
    for (size_t i = 0; i < MATCH_TABLES; i++) {
        if (match.rows[i] == NO_ROW)
            continue;
        struct field id = keyed_id(&from->tables[i], part, match.rows[i]);
        double value;
        if (found != from->given && ids_number(id, &value)) {
            spelled->length = 0;
            format_exact(spelled, value + 0.0);
            id = (struct field){spelled->data, (uint32_t)spelled->length};
        }
        to->tables[i].width = from->tables[i].width;
        keyed_add(&to->tables[i], id, keyed_values(&from->tables[i], part, match.rows[i]));
    }
}

/* A new matching, in which the numbers that found no match have their usual spelling. */
static struct matching *match_values(const struct matching *matching)
{
    struct matching *again = allocate(1, sizeof *again);
    struct buffer spelled = {0};
    again->given = matching->given;
    for (size_t part = 0; part < KEYED_PARTS; part++)
        for (size_t i = 0; i < matching->parts[part].count; i++)
            copy_respelled(again, matching, part, matching->parts[part].matches[i], &spelled);
    buffer_free(&spelled);
    match_bytes(again);
    return again;
}

/* Bytes come first because 1.1 and 1.10, or the hashes 0e12 and 0e34, may be different ids. */
struct matching *match_ids(struct matching *matching)
{
    size_t kinds;
    match_bytes(matching);
    if (total(matching->faults.repeated, MATCH_TABLES, &kinds))
        return matching;
    size_t unmatched = total(matching->faults.unmatched, 1 << MATCH_TABLES, &kinds);
    if (kinds < 2)
        return matching;
    struct matching *again = match_values(matching);
    bool better = !total(again->faults.repeated, MATCH_TABLES, &kinds) &&
                  total(again->faults.unmatched, 1 << MATCH_TABLES, &kinds) < unmatched;
    if (better)
        note("some ids are one number spelled in two ways, and are matched by value");
    match_free(better ? matching : again);
    return better ? again : matching;
}

void match_free(struct matching *matching)
{
    for (size_t i = 0; i < MATCH_TABLES; i++)
        keyed_free(&matching->tables[i]);
    for (size_t i = 0; i < KEYED_PARTS; i++)
        free(matching->parts[i].matches);
    free(matching);
}
