/* Reads the files of an evaluation row for row, and watches for signs that this is a mistake. */
#include "eval/inputs.h"

#include "base/memory.h"
#include "eval/roles.h"
#include "table/columns.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_SQUARE = 100 };

/* What is known of a file that is read beside the predictions. Each doubt is told once. */
struct pairing {
    uint64_t lead; /* by how many lines the predictions were ahead, at the last row */
    bool started, slipped, has_ids, ids_differ;
    char separator; /* that follows the id, if that starts the lines of both files; else 0 */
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

/* Ids are compared if both files have them in columns of one name or one number. */
static void find_ids(struct pairing *pairing, const struct source *a, const struct source *b)
{
    const struct layout *ours = table_layout(a->table), *theirs = table_layout(b->table);
    pairing->has_ids =
        !pairing->ids_differ && a->id != NOT_FOUND && b->id != NOT_FOUND &&
        (a->id == b->id || !strcasecmp(table_name(a->table, a->id), table_name(b->table, b->id)));
    pairing->separator = 0;
    if (!a->id && !b->id && !ours->row_names && !theirs->row_names &&
        ours->dialect.separator == theirs->dialect.separator)
        pairing->separator = ours->dialect.separator;
}

/* A quick look that serves most rows: both start with the same id, without quotes. */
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

static void check_ids(struct pairing *pairing, const struct source *own, const struct source *other)
{
    if (pairing->separator && start_alike(own->table, other->table, pairing->separator))
        return;
    struct field ours = field_inside(table_field_or_none(own->table, own->id));
    struct field theirs = field_inside(table_field_or_none(other->table, other->id));
    double x, y;
    if (field_same(ours, theirs) ||
        (roles_id_number(ours, &x) && roles_id_number(theirs, &y) && x == y))
        return;
    warning("%s:%" PRIu64 " has the id \"%.*s\", but is paired with \"%.*s\" at %s:%" PRIu64
            "; give --id to match the rows by the column \"%.80s\"",
            table_file_name(own->table), table_line(own->table), clipped(ours.length), ours.text,
            clipped(theirs.length), theirs.text, table_file_name(other->table),
            table_line(other->table), table_name(own->table, own->id));
    pairing->ids_differ = true;
    pairing->has_ids = false;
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

/* The rows stand on consecutive lines of each file, up to its present one. */
static void take(struct inputs *inputs, const double *const rows[SOURCES], size_t count)
{
    bool alone = inputs->sources[SOURCE_MAIN].width == inputs->width; /* so no copy is needed */
    const struct table *own = inputs->sources[SOURCE_MAIN].table;
    for (size_t row = 0; alone && inputs->truth_hashes && row < count; row++) {
        uint64_t *hash = &inputs->truth_hashes[table_file_number(own) - 1];
        *hash = random_mix(*hash + 1 + bits_of(rows[SOURCE_MAIN][row * inputs->width]));
    }
    inputs->rows = 0;
    if (!alone)
        inputs_append(inputs, rows, count);
    struct fault fault = accumulate(inputs, alone ? *rows : (void *)inputs->block.data, count);
    if (!fault.problem)
        return;
    const struct table *table = inputs->sources[fault.place.source].table;
    die("%s:%" PRIu64 ": %s: %s", table_file_name(table),
        table_line(table) - (count - 1 - fault.row),
        table_column_title(table, table_column_at(table, fault.place.at)), fault.problem);
}

/* Takes the predictions' present row, with the next row of each other file. */
static void take_row(struct inputs *inputs, const double *row, struct pairing pairings[SOURCES])
{
    const double *rows[SOURCES] = {row};
    const struct source *own = &inputs->sources[SOURCE_MAIN];
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++) {
        struct source *other = &inputs->sources[i];
        if (!other->table)
            continue;
        if (!(rows[i] = inputs_next(other)))
            table_die(own->table, NOT_FOUND, "more rows than %s has",
                      table_file_name(other->table));
        check_lines(&pairings[i], own->table, other->table);
        find_ids(&pairings[i], own, other);
        if (pairings[i].has_ids)
            check_ids(&pairings[i], own, other);
    }
    take(inputs, rows, 1);
}

/* Takes the rows that all files have ready. No header or skipped line stands among them. */
static void take_ready(struct inputs *inputs, struct pairing pairings[SOURCES])
{
    struct source *sources = inputs->sources;
    const double *rows[SOURCES] = {0};
    size_t count = SIZE_MAX;
    for (size_t i = 0, ready; i < SOURCES; i++) {
        if (!sources[i].table)
            continue;
        rows[i] = table_ready_rows(sources[i].table, &ready);
        count = MIN(count, ready);
        if (sources[i].sets) /* an empty set looks missing, until inputs_next mends it */
            count = accumulate_count_known(rows[i], count * sources[i].width) / sources[i].width;
    }
    size_t step = pairings[SOURCE_TRUTH].has_ids || pairings[SOURCE_RIVAL].has_ids ? 1 : count;
    for (size_t row = 0; row < count; row += step) {
        for (size_t i = 0; i < SOURCES; i++) {
            if (sources[i].table)
                table_take_rows(sources[i].table, step);
            if (pairings[i].has_ids)
                check_ids(&pairings[i], &sources[SOURCE_MAIN], &sources[i]);
        }
    }
    if (count)
        take(inputs, rows, count);
}

/* A square of counts that was given without --matrix. */
struct square {
    bool possible;
    bool labelled; /* some row starts with a field that is not a count */
    size_t rows, width;
    double largest;
};

static void watch_square(struct square *square, struct table *table)
{
    square->width = table_width(table);
    square->rows++;
    square->possible = square->rows <= square->width && square->width <= MAX_SQUARE &&
                       columns_named(table, "truth") == NOT_FOUND;
    for (size_t i = 0; i < square->width && square->possible; i++) {
        double count;
        if (field_number(table_fields(table)[i], false, &count) && count >= 0 &&
            count == floor(count))
            square->largest = fmax(square->largest, count);
        else if (i == 0)
            square->labelled = true;
        else
            square->possible = false;
    }
}

/* Two rows of small numbers are more likely two examples. */
static bool is_square(const struct square *square)
{
    return square->possible && square->rows > 1 &&
           square->rows + square->labelled == square->width &&
           (square->width > 2 || square->largest > 2);
}

void align_rows(struct inputs *inputs)
{
    const struct eval_config *config = inputs->config;
    struct source *own = &inputs->sources[SOURCE_MAIN];
    struct pairing pairings[SOURCES] = {0};
    struct square square = {.possible = inputs->evaluation->evaluator->takes_matrix &&
                                        !eval_needs_rows(config) && !eval_names_columns(config)};
    size_t files = own->table->files.count;
    if (files > 1 && inputs->evaluation->resampled && !config->unit && !config->by)
        inputs->truth_hashes = allocate(files, sizeof *inputs->truth_hashes);
    for (const double *row; (row = inputs_next(own));) {
        square.possible &= !inputs->matrix.width;
        if (square.possible)
            watch_square(&square, own->table);
        if (inputs->matrix.width)
            matrix_add_row(inputs, row);
        else
            take_row(inputs, row, pairings);
        if (!inputs->matrix.width && !square.possible)
            take_ready(inputs, pairings);
    }
    matrix_finish(inputs);
    if (inputs->truth_hashes)
        warn_of_runs(inputs->truth_hashes, files);
    free(inputs->truth_hashes);
    if (is_square(&square))
        warning("%s looks like a square of counts, but is read as %zu pairs of labels; if it is a "
                "confusion matrix, give --matrix",
                table_file_name(own->table), square.rows);
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++)
        if (inputs->sources[i].table && table_next(inputs->sources[i].table))
            table_die(inputs->sources[i].table, NOT_FOUND, "more rows than the predictions have");
}
