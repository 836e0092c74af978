#include "eval/join.h"

#include "base/memory.h"
#include "eval/accumulate.h"
#include "eval/ids.h"
#include "eval/match.h"
#include "eval/scores.h"

#include <inttypes.h>
#include <stdio.h>

enum { BLOCK_ROWS = 1024 };

/* The rows wait in memory, so each value must keep its meaning under every header. `evaluation` is
 * NULL for the truth. */
static void load(struct matching *matching, struct source *source,
                 const struct evaluation *evaluation, const double *row)
{
    struct buffer unquoted = {0};
    size_t width = 0;
    for (; row; width = source->width, row = sources_next(source)) {
        if ((width && width != source->width) ||
            (evaluation && evaluation->from_scores && evaluation->width > 1 &&
             evaluation->scores->series != evaluation->width))
            table_die(source->table, NOT_FOUND,
                      "matching ids needs the same columns under every header");
        match_add(matching, (size_t)(source - matching->inputs->sources),
                  ids_text(source, &unquoted), row);
    }
    buffer_free(&unquoted);
}

static const char *file_of(const struct matching *matching, size_t source)
{
    const struct table *table = matching->inputs->sources[source].table;
    return table->files.count > 1 ? "the input" : table_file_name(table);
}

/* Tells of the ids that one source has and another lacks. Returns whether they are an error. */
static bool report_lacking(const struct matching *matching, struct bad_ids ids, size_t has,
                           size_t lacks)
{
    const struct eval_config *config = matching->inputs->config;
    bool passes = lacks != SOURCE_TRUTH && (config->skip_missing || config->missing_as_wrong);
    if (ids.count)
        warning("%s lacks %zu id%s of %s, such as \"%.80s\"%s", file_of(matching, lacks), ids.count,
                plural((double)ids.count), file_of(matching, has), ids.example,
                passes || lacks == SOURCE_TRUTH ? "" : "; --skip-missing leaves such rows out");
    return ids.count && !passes;
}

static void check_ids(const struct matching *matching)
{
    bool failed = matching->repeats;
    for (size_t i = 0; i < SOURCES; i++) {
        struct bad_ids ids = matching->repeated[i];
        if (ids.count)
            warning("%s: %zu id%s repeated, such as \"%.80s\"", file_of(matching, i), ids.count,
                    ids.count == 1 ? " is" : "s are", ids.example);
        failed |= report_lacking(matching, matching->lacking[i], matching->inputs->truth_source, i);
        failed |= report_lacking(matching, matching->extra[i], i, matching->inputs->truth_source);
    }
    if (failed)
        die("to match the rows by their ids, each id must be once in each file");
}

/* A source that lacks the id gets a row of missing values, with the truth of the other. */
static void append_match(const struct matching *matching, const uint32_t match[SOURCES])
{
    struct inputs *inputs = matching->inputs;
    const double *rows[SOURCES];
    for (size_t i = 0; i < SOURCES; i++) {
        struct source *source = &inputs->sources[i];
        rows[i] = match[i] == NO_RECORD ? source->spare_row : match_values_at(matching, match[i]);
        for (size_t at = 0; at < source->width && match[i] == NO_RECORD; at++)
            source->spare_row[at] =
                at < source->prediction ? *match_values_at(matching, match[SOURCE_RIVAL - i]) : NAN;
    }
    sources_append(inputs, rows, 1);
}

/* Takes a block of the matches from `next` on. Returns where it stopped. */
static size_t take_block(const struct matching *matching, size_t next)
{
    struct inputs *inputs = matching->inputs;
    uint32_t starts[BLOCK_ROWS]; /* of a record of each row, for a message */
    size_t rows = 0;
    for (inputs->aligned.length = 0; rows < BLOCK_ROWS && next < matching->ids; next++) {
        const uint32_t *match = matching->matches[next];
        const uint32_t *later = matching->matches[MIN(next + MATCH_PREFETCHES, matching->ids - 1)];
        for (size_t i = 0; i < SOURCES; i++)
            if (later[i] != NO_RECORD)
                __builtin_prefetch(match_id_at(matching, later[i]));
        if (inputs->config->skip_missing && !match_is_complete(matching, match)) {
            inputs->incomplete++;
            continue;
        }
        starts[rows++] = MIN(match[0], MIN(match[1], match[2]));
        append_match(matching, match);
    }
    struct fault fault = accumulate(inputs, (void *)inputs->aligned.data, rows);
    if (fault.problem)
        die("%s: the id \"%.80s\": %s", file_of(matching, fault.place.source),
            match_id_at(matching, starts[fault.row]), fault.problem);
    return next;
}

/* Says how the rows are matched. `where` is the place at which the ids first differed. A
 * further part is a weaker guess than the first. */
static void settle_guessed(struct matching *matching, const char *where, size_t part)
{
    if ((matching->repeats || matching->unmatched) && match_allows_order(matching)) {
        match_in_order(matching);
        warning("%s: the files have different ids, which cannot be matched one to one, so the rows "
                "are paired in their order; --id chooses the columns to match by",
                where);
        return;
    }
    if (part < matching->parts)
        (part > 0 ? warning : note)(
            "%s: the files have these ids in different orders, so the rows are matched by them",
            where);
    if (matching->parts < matching->inputs->id_parts)
        warning(
            "the files differ in the column \"%.80s\", so the rows are matched without it; --id "
            "chooses the columns to match by",
            matching->inputs->id_names.at[matching->parts]);
    check_ids(matching);
}

void join_rows(struct inputs *inputs, const double *const present[SOURCES], size_t part)
{
    struct matching matching = {.inputs = inputs};
    const struct evaluation *models[] = {inputs->evaluation, NULL, inputs->evaluation->rival};
    const struct table *own = &inputs->evaluation->table;
    size_t column = inputs->sources->id[part];
    char where[MESSAGE_SIZE];
    if (present)
        snprintf(where, sizeof where, "%.900s:%" PRIu64 ": %s", table_file_name(own),
                 table_line(own),
                 column == ID_ROW_NAME ? "the row names" : table_column_title(own, column));
    for (size_t i = 0; i < SOURCES; i++) {
        struct source *source = &inputs->sources[i];
        if (source->table)
            load(&matching, source, models[i], present ? present[i] : sources_next(source));
    }
    matching.parts = inputs->id_parts;
    match_by_ids(&matching, present);
    if (matching.respelled)
        note("some ids are the same number or date in two spellings; they are matched by value");
    if (present)
        settle_guessed(&matching, where, part);
    else
        check_ids(&matching);
    for (size_t next = 0; next < matching.ids;)
        next = take_block(&matching, next);
    match_free(&matching);
}
