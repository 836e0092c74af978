#include "eval/align.h"

#include "base/memory.h"
#include "eval/accumulate.h"
#include "eval/ids.h"
#include "eval/join.h"
#include "eval/keys.h"
#include "eval/matrix.h"

#include <inttypes.h>
#include <stdlib.h>

/* What is known of a file that is read beside the predictions. Each doubt is told once. */
struct pairing {
    uint64_t lead; /* by how many lines the predictions were ahead, at the last row */
    bool started, slipped, has_ids;
    char separator; /* from separator_after_ids */
};

/* In a file of one column, a missing value may have been saved as a blank line. */
static void check_lines(struct pairing *pairing, const struct table *own, const struct table *other)
{
    uint64_t lead = table_line(own) - table_line(other);
    if (pairing->started && lead != pairing->lead && !pairing->slipped && own->files.count == 1 &&
        MIN(table_width(own), table_width(other)) == 1) {
        warning("%s:%" PRIu64 " is paired with %s:%" PRIu64 ", because only one of the files has "
                "lines to skip; write a missing value as NA, not as a blank line",
                table_file_name(own), table_line(own), table_file_name(other), table_line(other));
        pairing->slipped = true;
    }
    pairing->lead = lead;
    pairing->started = true;
}

/* The separator, if the rows of both files start with their id and the same separator; else 0. */
static char separator_after_ids(const struct source *a, const struct source *b)
{
    const struct layout *x = table_layout(a->table), *y = table_layout(b->table);
    if (*a->id || *b->id || x->row_names || y->row_names ||
        x->dialect.separator != y->dialect.separator)
        return 0;
    return x->dialect.separator;
}

/* Whether the present rows have the same bare first field. This spares splitting them. */
static bool start_alike(const struct table *a, const struct table *b, char separator)
{
    size_t length;
    const char *x = table_record(a, &length), *y = table_record(b, &length);
    if ((unsigned char)*x <= '"')
        return false;
    while (*x == *y && *x != separator && !is_line_end(*x))
        x++, y++;
    return *x == *y;
}

/* The first part in which the present rows have different ids; NOT_FOUND if there is none. */
static size_t compare_ids(const struct source *sources, const struct pairing pairings[SOURCES])
{
    size_t part = NOT_FOUND;
    for (size_t i = SOURCE_TRUTH; i < SOURCES && part == NOT_FOUND; i++) {
        char separator = pairings[i].separator;
        if (!pairings[i].has_ids)
            continue;
        bool alike = separator && start_alike(sources->table, sources[i].table, separator);
        part = ids_compare(sources, &sources[i], alike ? 1 : 0);
    }
    return part;
}

/* Several files with the same truths are probably several runs on one test set. */
static void warn_of_runs(const uint64_t *truth_hashes, size_t files)
{
    size_t same = 1;
    while (same < files && truth_hashes[same] == truth_hashes[0])
        same++;
    if (same == files && truth_hashes[0])
        warning("the %zu files have the same truths, row for row; if they are runs on the same "
                "rows, the intervals are too narrow, and --by-file --mean is the right summary",
                files);
}

/* The rows stand on consecutive lines of each file. The first is `back` lines before its present
 * one. */
static void take(struct inputs *inputs, const double *const rows[SOURCES], size_t count,
                 size_t back)
{
    bool alone = inputs->sources[SOURCE_MAIN].width == inputs->width; /* so no copy is needed */
    const struct table *own = inputs->sources[SOURCE_MAIN].table;
    for (size_t row = 0; alone && inputs->truth_hashes && row < count; row++) {
        uint64_t *hash = &inputs->truth_hashes[table_file_number(own) - 1];
        *hash = random_mix(*hash + 1 + bits_of(rows[SOURCE_MAIN][row * inputs->width]));
    }
    inputs->aligned.length = 0;
    if (!alone)
        sources_append(inputs, rows, count);
    struct fault fault = accumulate(inputs, alone ? *rows : (void *)inputs->aligned.data, count);
    if (!fault.problem)
        return;
    const struct table *table = inputs->sources[fault.place.source].table;
    die("%s:%" PRIu64 ": %s: %s", table_file_name(table), table_line(table) - back + fault.row,
        table_column_title(table, table_column_at(table, fault.place.at)), fault.problem);
}

/* Takes the predictions' present row, with the next row of each other file. If their ids differ,
 * it has the rest of the files joined instead, and returns false. */
static bool take_row(struct inputs *inputs, const double *row, struct pairing pairings[SOURCES])
{
    const double *rows[SOURCES] = {row};
    const struct source *own = &inputs->sources[SOURCE_MAIN];
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++) {
        struct source *other = &inputs->sources[i];
        if (!other->table)
            continue;
        if (!(rows[i] = sources_next(other)))
            table_die(own->table, NOT_FOUND, "more rows than %s has",
                      table_file_name(other->table));
    }
    if (inputs->config->truth_file && !pairings[SOURCE_TRUTH].started)
        keys_widen(inputs);
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++) {
        const struct source *other = &inputs->sources[i];
        if (!other->table)
            continue;
        check_lines(&pairings[i], own->table, other->table);
        pairings[i].has_ids = keys_are_shared(own, other);
        pairings[i].separator = separator_after_ids(own, other);
    }
    size_t part = compare_ids(own, pairings);
    if (part == NOT_FOUND)
        take(inputs, rows, 1, 0);
    else
        join_rows(inputs, rows, part);
    return part == NOT_FOUND;
}

/* The same for the rows that all files have ready. No header or skipped line stands among them. */
static bool take_ready(struct inputs *inputs, struct pairing pairings[SOURCES])
{
    struct source *sources = inputs->sources;
    const double *rows[SOURCES] = {0};
    size_t count = SIZE_MAX;
    for (size_t i = 0, ready; i < SOURCES; i++) {
        if (!sources[i].table)
            continue;
        rows[i] = table_ready_rows(sources[i].table, &ready);
        count = MIN(count, ready);
        if (sources[i].sets || sources[i].scores) /* sources_next fills in some missing values */
            count = accumulate_count_known(rows[i], count * sources[i].width) / sources[i].width;
    }
    size_t step = pairings[SOURCE_TRUTH].has_ids || pairings[SOURCE_RIVAL].has_ids ? 1 : count;
    size_t taken = 0, part = NOT_FOUND;
    for (; taken < count; taken += step) {
        for (size_t i = 0; i < SOURCES; i++)
            if (sources[i].table)
                table_take_rows(sources[i].table, step);
        part = compare_ids(sources, pairings);
        if (part != NOT_FOUND)
            break;
    }
    if (taken)
        take(inputs, rows, taken, taken - (taken == count));
    for (size_t i = 0; i < SOURCES && taken < count; i++)
        rows[i] = rows[i] ? rows[i] + taken * sources[i].width : NULL;
    if (taken < count)
        join_rows(inputs, rows, part);
    return taken == count;
}

void align_rows(struct inputs *inputs)
{
    const struct eval_config *config = inputs->config;
    struct source *own = &inputs->sources[SOURCE_MAIN];
    struct pairing pairings[SOURCES] = {0};
    size_t files = own->table->files.count;
    if (files > 1 && inputs->evaluation->resampled && !config->unit && !config->by)
        inputs->truth_hashes = allocate(files, sizeof *inputs->truth_hashes);
    bool in_step = true;
    for (const double *row; in_step && (row = sources_next(own));) {
        if (inputs->matrix->width)
            matrix_add_row(inputs, row);
        else
            in_step = take_row(inputs, row, pairings) && take_ready(inputs, pairings);
    }
    matrix_finish(inputs);
    if (inputs->truth_hashes)
        warn_of_runs(inputs->truth_hashes, files);
    free(inputs->truth_hashes);
    for (size_t i = SOURCE_TRUTH; i < SOURCES && in_step; i++)
        if (inputs->sources[i].table && table_next(inputs->sources[i].table))
            table_die(inputs->sources[i].table, NOT_FOUND, "more rows than the predictions have");
}
