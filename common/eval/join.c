#include "eval/join.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "eval/accumulate.h"
#include "eval/ids.h"
#include "eval/scores.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORD = sizeof(double), BLOCK_ROWS = 1024, PREFETCH_ROWS = 16 };
#define NO_RECORD UINT32_MAX

/* Ids with some fault, and the first of them. */
struct bad_ids {
    size_t count;
    const char *example;
};

/* A record is an id, padded with at least one NUL to whole words, and then its row's values. */
struct join {
    struct inputs *inputs;
    struct buffer records;  /* one source after the other */
    size_t ends[SOURCES];   /* of each source's records, in words */
    size_t counts[SOURCES]; /* of the same */
    uint64_t *hashes;       /* of each record's id */
    uint32_t *starts;       /* of each record, in words */
    size_t rows;

    uint32_t (*matches)[SOURCES]; /* for each id, its record in each source or NO_RECORD */
    size_t ids, unmatched, repeats;
    struct bad_ids repeated[SOURCES];
    struct bad_ids lacking[SOURCES], extra[SOURCES]; /* against the source of the truth */
};

static const char *id_at(const struct join *join, size_t start)
{
    return join->records.data + start * WORD;
}

static const double *values_at(const struct join *join, size_t start)
{
    const char *id = id_at(join, start);
    while (id[WORD - 1])
        id += WORD;
    return (const double *)(const void *)(id + WORD);
}

static void add_record(struct join *join, const struct source *source, struct field id,
                       const double *values)
{
    size_t padded = round_up(id.length + 1, WORD), size = padded + source->width * WORD;
    uint64_t hash = 0;
    if (join->records.length / WORD >= NO_RECORD)
        die("too many rows to match by --id");
    char *record = buffer_room(&join->records, size);
    memset(record + padded - WORD, 0, WORD);
    memcpy(record, id.text, id.length);
    memcpy(record + padded, values, size - padded);
    for (size_t at = 0; at < id.length; at += WORD)
        hash = random_mix(hash ^ bits_load(record + at));
    join->hashes = grow(join->hashes, join->rows, sizeof *join->hashes);
    join->starts = grow(join->starts, join->rows, sizeof *join->starts);
    join->hashes[join->rows] = hash;
    join->starts[join->rows++] = (uint32_t)(join->records.length / WORD);
    join->records.length += size;
}

/* The rows wait in memory, so each value must keep its meaning under every header. `evaluation` is
 * NULL for the truth. */
static void load(struct join *join, struct source *source, const struct evaluation *evaluation,
                 const double *row)
{
    struct buffer unquoted = {0};
    size_t width = 0;
    for (; row; width = source->width, row = sources_next(source)) {
        if ((width && width != source->width) ||
            (evaluation && evaluation->from_scores && evaluation->width > 1 &&
             evaluation->scores->series != evaluation->width))
            table_die(source->table, NOT_FOUND,
                      "matching ids needs the same columns under every header");
        struct field id = ids_text(source, &unquoted);
        if (!id.length && join->inputs->config->id)
            table_die(source->table, *source->id, "the id is missing");
        add_record(join, source, id, row);
    }
    buffer_free(&unquoted);
}

static void count_bad(struct bad_ids *ids, const char *id)
{
    if (!ids->count++)
        ids->example = id;
}

/* Of the sorted records from `first` on that share a hash, moves those of the least id to the
 * front. Returns where they end. Different ids very seldom share a hash. */
static size_t gather_id(struct join *join, size_t first)
{
    uint32_t *starts = join->starts;
    size_t end = first + 1;
    for (size_t i = end; i < join->rows && join->hashes[i] == join->hashes[first]; i++) {
        int order = strcmp(id_at(join, starts[i]), id_at(join, starts[first]));
        if (order > 0)
            continue;
        uint32_t start = starts[i];
        end = order < 0 ? first : end;
        starts[i] = starts[end];
        starts[end++] = start;
    }
    return end;
}

static bool is_complete(const struct join *join, const uint32_t match[SOURCES])
{
    bool complete = true;
    for (size_t i = 0; i < SOURCES; i++)
        complete &= match[i] != NO_RECORD || !join->inputs->sources[i].table;
    return complete;
}

/* Records the match of one id, whose records are those from `first` to `end`. */
static void match_id(struct join *join, size_t first, size_t end)
{
    const char *id = id_at(join, join->starts[first]);
    uint32_t *match = memset(join->matches[join->ids++], 0xff, sizeof *join->matches);
    size_t rows[SOURCES] = {0};
    for (const uint32_t *start = join->starts + first; start < join->starts + end; start++) {
        size_t source = (*start >= join->ends[0]) + (*start >= join->ends[1]);
        match[source] = *start;
        if (++rows[source] == 2) {
            count_bad(&join->repeated[source], id);
            join->repeats++;
        }
    }
    if (is_complete(join, match))
        return;
    join->unmatched++;
    for (size_t i = 0; i < SOURCES; i++)
        if (join->inputs->sources[i].table && !rows[i] != !rows[join->inputs->truth_source])
            count_bad(rows[i] ? &join->extra[i] : &join->lacking[i], id);
}

static void match_all(struct join *join)
{
    sort_tagged(join->hashes, join->starts, join->rows);
    join->matches = resize(NULL, join->rows, sizeof *join->matches);
    for (size_t first = 0, end, ahead = 0; first < join->rows; first = end) {
        for (; ahead < MIN(first + 2 * PREFETCH_ROWS, join->rows); ahead++)
            __builtin_prefetch(id_at(join, join->starts[ahead]));
        end = gather_id(join, first);
        match_id(join, first, end);
    }
    free(join->hashes);
    free(join->starts);
}

/* A new join, in which each number that found no match has its usual spelling. This is only a
 * second try, because 1.1 and 1.10, or the hashes 0e12 and 0e34, may be different ids. */
static struct join match_by_value(const struct join *join)
{
    struct join again = {.inputs = join->inputs};
    struct buffer spelled = {0};
    for (size_t source = 0; source < SOURCES; source++) {
        for (size_t i = 0; i < join->ids; i++) {
            size_t start = join->matches[i][source];
            if (start == NO_RECORD)
                continue;
            struct field id = {id_at(join, start), (uint32_t)strlen(id_at(join, start))};
            if (!is_complete(join, join->matches[i])) {
                spelled.length = 0;
                ids_respell(id.text, join->inputs->id_parts, &spelled);
                id = field_of(buffer_text(&spelled));
            }
            add_record(&again, &join->inputs->sources[source], id, values_at(join, start));
        }
        again.ends[source] = again.records.length / WORD;
    }
    buffer_free(&spelled);
    match_all(&again);
    return again;
}

static void free_join(struct join *join)
{
    buffer_free(&join->records);
    free(join->matches);
}

/* The start of the record after the one at `start`. */
static size_t next_record(const struct join *join, size_t source, size_t start)
{
    return (size_t)((const char *)values_at(join, start) - id_at(join, 0)) / WORD +
           join->inputs->sources[source].width;
}

/* A new join of the same rows, whose ids have only their first so many parts. */
static struct join match_by_prefix(const struct join *join, size_t parts)
{
    struct join shorter = {.inputs = join->inputs};
    for (size_t source = 0, start = 0; source < SOURCES; source++) {
        for (; start < join->ends[source]; start = next_record(join, source, start)) {
            struct field id = {id_at(join, start), (uint32_t)ids_prefix(id_at(join, start), parts)};
            add_record(&shorter, &join->inputs->sources[source], id, values_at(join, start));
        }
        shorter.ends[source] = shorter.records.length / WORD;
        shorter.counts[source] = join->counts[source];
    }
    match_all(&shorter);
    return shorter;
}

/* Keeps only the fewest parts that name each row once, and returns how many they are. */
static size_t drop_needless_parts(struct join *join)
{
    size_t parts = 1;
    for (; parts < join->inputs->id_parts && !join->repeats; parts++) {
        struct join shorter = match_by_prefix(join, parts);
        if (!shorter.repeats) {
            free_join(join);
            *join = shorter;
            return parts;
        }
        free_join(&shorter);
    }
    return join->inputs->id_parts;
}

/* With `fully`, only a match of every id replaces the first try. */
static void retry_by_value(struct join *join, bool fully)
{
    bool may_help = false;
    for (size_t i = 0; i < SOURCES; i++)
        may_help |= join->lacking[i].count && join->extra[i].count;
    if (join->repeats || !may_help)
        return;
    struct join again = match_by_value(join);
    if (again.repeats || again.unmatched >= (fully ? 1 : join->unmatched)) {
        free_join(&again);
        return;
    }
    note("some ids are the same number in two spellings; they are matched by value");
    free_join(join);
    *join = again;
}

static const char *file_of(const struct join *join, size_t source)
{
    const struct table *table = join->inputs->sources[source].table;
    return table->files.count > 1 ? "the input" : table_file_name(table);
}

/* Tells of the ids that one source has and another lacks. Returns whether they are an error. */
static bool report_lacking(const struct join *join, struct bad_ids ids, size_t has, size_t lacks)
{
    const struct eval_config *config = join->inputs->config;
    bool passes = lacks != SOURCE_TRUTH && (config->skip_missing || config->missing_as_wrong);
    if (ids.count)
        warning("%s lacks %zu id%s of %s, such as \"%.80s\"%s", file_of(join, lacks), ids.count,
                plural((double)ids.count), file_of(join, has), ids.example,
                passes || lacks == SOURCE_TRUTH ? "" : "; --skip-missing leaves such rows out");
    return ids.count && !passes;
}

static void check_ids(const struct join *join)
{
    bool failed = join->repeats;
    for (size_t i = 0; i < SOURCES; i++) {
        struct bad_ids ids = join->repeated[i];
        if (ids.count)
            warning("%s: %zu id%s repeated, such as \"%.80s\"", file_of(join, i), ids.count,
                    ids.count == 1 ? " is" : "s are", ids.example);
        failed |= report_lacking(join, join->lacking[i], join->inputs->truth_source, i);
        failed |= report_lacking(join, join->extra[i], i, join->inputs->truth_source);
    }
    if (failed)
        die("to match the rows by their ids, each id must be once in each file");
}

/* A source that lacks the id gets a row of missing values, with the truth of the other. */
static void append_match(const struct join *join, const uint32_t match[SOURCES])
{
    struct inputs *inputs = join->inputs;
    const double *rows[SOURCES];
    for (size_t i = 0; i < SOURCES; i++) {
        struct source *source = &inputs->sources[i];
        rows[i] = match[i] == NO_RECORD ? source->spare_row : values_at(join, match[i]);
        for (size_t at = 0; at < source->width && match[i] == NO_RECORD; at++)
            source->spare_row[at] =
                at < source->prediction ? *values_at(join, match[SOURCE_RIVAL - i]) : NAN;
    }
    sources_append(inputs, rows, 1);
}

/* Takes a block of the matches from `next` on. Returns where it stopped. */
static size_t take_block(const struct join *join, size_t next)
{
    struct inputs *inputs = join->inputs;
    uint32_t starts[BLOCK_ROWS]; /* of a record of each row, for a message */
    size_t rows = 0;
    for (inputs->aligned.length = 0; rows < BLOCK_ROWS && next < join->ids; next++) {
        const uint32_t *match = join->matches[next];
        const uint32_t *later = join->matches[MIN(next + PREFETCH_ROWS, join->ids - 1)];
        for (size_t i = 0; i < SOURCES; i++)
            if (later[i] != NO_RECORD)
                __builtin_prefetch(id_at(join, later[i]));
        if (inputs->config->skip_missing && !is_complete(join, match)) {
            inputs->incomplete++;
            continue;
        }
        starts[rows++] = MIN(match[0], MIN(match[1], match[2]));
        append_match(join, match);
    }
    struct fault fault = accumulate(inputs, (void *)inputs->aligned.data, rows);
    if (fault.problem)
        die("%s: the id \"%.80s\": %s", file_of(join, fault.place.source),
            id_at(join, starts[fault.row]), fault.problem);
    return next;
}

/* Matches the records by their places instead. False if a file has more of them than another. */
static bool match_in_order(struct join *join)
{
    const struct source *sources = join->inputs->sources;
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++)
        if (sources[i].table && join->counts[i] != join->counts[SOURCE_MAIN])
            return false;
    join->ids = join->counts[SOURCE_MAIN];
    memset(join->matches, 0xff, join->ids * sizeof *join->matches);
    for (size_t i = 0, start = 0; i < SOURCES; i++) {
        for (size_t row = 0; row < join->counts[i]; row++) {
            join->matches[row][i] = (uint32_t)start;
            start = next_record(join, i, start);
        }
    }
    return true;
}

void join_rows(struct inputs *inputs, const double *const present[SOURCES], size_t part)
{
    struct join join = {.inputs = inputs};
    const struct evaluation *models[] = {inputs->evaluation, NULL, inputs->evaluation->rival};
    const struct table *own = &inputs->evaluation->table;
    size_t column = inputs->sources->id[part];
    char where[MESSAGE_SIZE];
    if (present)
        snprintf(where, sizeof where, "%.900s:%" PRIu64 ": %s", table_file_name(own),
                 table_line(own),
                 column == ID_ROW_NAME ? "the row names" : table_column_title(own, column));
    for (size_t i = 0, before = 0; i < SOURCES; i++, before = join.rows) {
        struct source *source = &inputs->sources[i];
        if (source->table)
            load(&join, source, models[i], present ? present[i] : sources_next(source));
        join.ends[i] = join.records.length / WORD;
        join.counts[i] = join.rows - before;
    }
    match_all(&join);
    size_t parts = present ? drop_needless_parts(&join) : inputs->id_parts;
    retry_by_value(&join, present);
    if (present && (join.repeats || join.unmatched) && match_in_order(&join)) {
        warning("%s: the files have different ids, which cannot be matched one to one, so the rows "
                "are paired in their order; --id chooses the columns to match by",
                where);
    } else {
        if (present && part < parts)
            note(
                "%s: the files have these ids in different orders, so the rows are matched by them",
                where);
        check_ids(&join);
    }
    for (size_t next = 0; next < join.ids;)
        next = take_block(&join, next);
    free_join(&join);
}
