#include "eval/join.h"

#include "base/memory.h"
#include "eval/match.h"
#include "eval/rows.h"
#include "eval/scores.h"

#include <stdlib.h>

_Static_assert((int)SOURCES == (int)MATCH_TABLES, "each source is a table to match");

enum { PREFETCH_ROWS = 16 };

struct join {
    struct inputs *inputs;
    struct matching *matching;
    const char *files[SOURCES];
    double *absent[SOURCES]; /* a row of missing values */
};

/* The rows wait in memory, so their values must keep one meaning. */
static void check_layout(const struct source *source, const struct keyed *keyed)
{
    const struct inputs *inputs = source->inputs;
    const struct predictions *predictions =
        source == &inputs->sources[SOURCE_RIVAL] ? inputs->other : inputs->predictions;
    bool has_scores =
        source->table == &predictions->table && predictions->from_scores && predictions->count > 1;
    if (keyed->width != source->table->plan.count ||
        (has_scores && predictions->scores->series != predictions->count))
        table_die(source->table, NOT_FOUND, "--id needs the same columns under every header");
}

static void load(struct source *source, struct keyed *keyed)
{
    struct table *table = source->table;
    struct buffer unquoted = {0};
    size_t layouts = 0;
    for (const double *row; (row = inputs_next(source));) {
        if (!layouts)
            keyed->width = table->plan.count;
        else if (layouts != table->layouts)
            check_layout(source, keyed);
        layouts = table->layouts;
        struct field id = table_field_or_none(table, source->id);
        if (id.quoted) {
            const char *text = field_text(id, &unquoted);
            id = (struct field){text, (uint32_t)strlen(text)};
        }
        if (!id.length)
            table_die(table, source->id, "the id is missing");
        keyed_add(keyed, id, row);
    }
    buffer_free(&unquoted);
    table_close(table);
}

static bool report_repeated(const struct join *join)
{
    bool any = false;
    for (size_t i = 0; i < SOURCES; i++) {
        struct id_count ids = join->matching->faults.repeated[i];
        if (ids.count)
            warning("%s: %zu id%s repeated, such as \"%.*s\"", join->files[i], ids.count,
                    ids.count == 1 ? " is" : "s are", clipped(ids.example.length),
                    ids.example.text);
        any |= ids.count > 0;
    }
    return any;
}

/* Tells of the ids that one source has and another lacks. Returns whether they are an error. */
static bool report_lacking(const struct join *join, enum source_kind has, enum source_kind lacks)
{
    const struct eval_config *config = join->inputs->config;
    struct id_count ids = {0};
    for (unsigned found = 0; found < 1 << SOURCES && join->files[has] && join->files[lacks];
         found++) {
        struct id_count some = join->matching->faults.unmatched[found];
        if (some.count && found >> has & 1 && !(found >> lacks & 1))
            ids = (struct id_count){ids.count + some.count, some.example};
    }
    bool passes = lacks != SOURCE_TRUTH && (config->skip_missing || config->missing_as_wrong);
    if (ids.count)
        warning("%s lacks %zu id%s of %s, such as \"%.*s\"%s", join->files[lacks], ids.count,
                plural((double)ids.count), join->files[has], clipped(ids.example.length),
                ids.example.text,
                passes || lacks == SOURCE_TRUTH ? "" : "; --skip-missing leaves such rows out");
    return ids.count && !passes;
}

static void check_ids(const struct join *join)
{
    enum source_kind truth = inputs_truth(join->inputs);
    bool failed = report_repeated(join);
    for (enum source_kind other = SOURCE_MAIN; other < SOURCES; other++) {
        failed |= report_lacking(join, truth, other);
        failed |= report_lacking(join, other, truth);
    }
    if (failed)
        die("--id needs each id once in each file");
}

static _Noreturn void refuse(const struct join *join, size_t part, struct match match,
                             struct fault fault)
{
    size_t source = fault.place.source;
    const char *file = join->files[source];
    while (match.rows[source] == NO_ROW)
        source = (source + 1) % SOURCES;
    struct field id = keyed_id(&join->matching->tables[source], part, match.rows[source]);
    die("%s: the id \"%.*s\": %s", file, clipped(id.length), id.text, fault.problem);
}

/* For an id that only some of the sources have. Returns whether it still counts. */
static bool fill_absent(const struct join *join, const double *rows[SOURCES])
{
    if (join->inputs->config->skip_missing) {
        join->inputs->no_prediction++;
        return false;
    }
    const double *truth = rows[SOURCE_TRUTH]  ? NULL
                          : rows[SOURCE_MAIN] ? rows[SOURCE_MAIN]
                                              : rows[SOURCE_RIVAL];
    for (size_t i = 0; i < SOURCES; i++) {
        if (rows[i] || !join->files[i])
            continue;
        if (truth)
            join->absent[i][0] = *truth;
        rows[i] = join->absent[i];
    }
    return true;
}

static void take_part(const struct join *join, size_t index)
{
    const struct matching *matching = join->matching;
    const struct match_part *part = &matching->parts[index];
    for (size_t i = 0; i < part->count; i++) {
        const struct match *match = &part->matches[i],
                           *later = &part->matches[MIN(i + PREFETCH_ROWS, part->count - 1)];
        const double *rows[SOURCES] = {0};
        unsigned found = 0;
        struct fault fault;
#pragma GCC unroll 3
        for (unsigned source = 0; source < SOURCES; source++) {
            if (match->rows[source] == NO_ROW)
                continue;
            found |= 1u << source;
            rows[source] = keyed_values(&matching->tables[source], index, match->rows[source]);
            if (later->rows[source] != NO_ROW)
                __builtin_prefetch(
                    keyed_values(&matching->tables[source], index, later->rows[source]));
        }
        if ((found == matching->given || fill_absent(join, rows)) &&
            !rows_take(join->inputs, rows, &fault))
            refuse(join, index, *match, fault);
    }
}

void join_rows(struct inputs *inputs)
{
    struct join join = {.inputs = inputs, .matching = allocate(1, sizeof *join.matching)};
    inputs_open_others(inputs);
    for (size_t i = 0; i < SOURCES; i++) {
        struct source *source = &inputs->sources[i];
        struct keyed *keyed = &join.matching->tables[i];
        if (!source->table)
            continue;
        load(source, keyed);
        join.matching->given |= 1u << i;
        join.files[i] = source->table->files.count > 1 ? "the input" : source->table->input.name;
        join.absent[i] = allocate(keyed->width, sizeof(double));
        for (size_t at = 0; at < keyed->width; at++)
            join.absent[i][at] = NAN;
    }
    join.matching = match_ids(join.matching);
    check_ids(&join);
    for (size_t part = 0; part < KEYED_PARTS; part++)
        take_part(&join, part);
    batch_flush(&inputs->batch);
    match_free(join.matching);
    for (size_t i = 0; i < SOURCES; i++)
        free(join.absent[i]);
}
