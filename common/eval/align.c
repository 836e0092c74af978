#include "eval/align.h"

#include "base/memory.h"
#include "eval/ids.h"
#include "eval/predictions.h"
#include "eval/rows.h"
#include "eval/square.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

/* The signs that a file's rows are not those of the main table, each of which is told once. */
struct pairing {
    uint64_t rows;
    uint64_t lead; /* of the main table's last line over this file's */
    bool slipped, ids_differ;
    size_t layouts; /* of both tables, when has_ids was found */
    bool has_ids;
};

/* In a file of one column, a missing value may have been saved as a blank line. */
static void check_lines(struct pairing *pairing, const struct table *own, const struct table *table)
{
    uint64_t lead = table_line(own) - table_line(table);
    if (pairing->rows++ && lead != pairing->lead && !pairing->slipped && own->files.count == 1) {
        warning("%s:%" PRIu64 " is paired with %s:%" PRIu64
                ", after lines that only one of them skips; write a missing value as NA, not as a "
                "blank line",
                own->input.name, table_line(own), table->input.name, table_line(table));
        pairing->slipped = true;
    }
    pairing->lead = lead;
}

/* Whether both have ids, in columns of one name or one number. */
static bool share_ids(const struct source *a, const struct source *b)
{
    return a->id != NOT_FOUND && b->id != NOT_FOUND &&
           (a->id == b->id ||
            !strcasecmp(table_name(a->table, a->id), table_name(b->table, b->id)));
}

static void check_ids(struct pairing *pairing, const struct source *own,
                      const struct source *source)
{
    if (pairing->layouts != own->table->layouts + source->table->layouts) {
        pairing->layouts = own->table->layouts + source->table->layouts;
        pairing->has_ids = share_ids(own, source);
    }
    if (!pairing->has_ids || pairing->ids_differ)
        return;
    struct field ours = field_inside(table_field_or_none(own->table, own->id));
    struct field theirs = field_inside(table_field_or_none(source->table, source->id));
    double x, y;
    if (field_same(ours, theirs) || (ids_number(ours, &x) && ids_number(theirs, &y) && x == y))
        return;
    warning("%s:%" PRIu64 " has the id \"%.*s\", but is paired with \"%.*s\" at %s:%" PRIu64
            "; give --id to match the rows by the column \"%.80s\"",
            own->table->input.name, table_line(own->table), clipped(ours.length), ours.text,
            clipped(theirs.length), theirs.text, source->table->input.name,
            table_line(source->table), table_name(own->table, own->id));
    pairing->ids_differ = true;
}

static const double *next_beside(struct source *source, const struct source *own,
                                 struct pairing *pairing)
{
    const double *row = inputs_next(source);
    if (!row)
        table_die(own->table, NOT_FOUND, "more rows than %s has", source->table->input.name);
    if (MIN(table_width(own->table), table_width(source->table)) == 1)
        check_lines(pairing, own->table, source->table);
    check_ids(pairing, own, source);
    return row;
}

static void close_others(struct inputs *inputs)
{
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++) {
        struct table *table = inputs->sources[i].table;
        if (table && table_next(table))
            table_die(table, NOT_FOUND, "more rows than the predictions have");
        if (table)
            table_close(table);
    }
}

static void take(struct inputs *inputs, const double *row, struct pairing pairings[SOURCES])
{
    const double *rows[SOURCES] = {row};
    struct fault fault;
    for (size_t i = SOURCE_TRUTH; i < SOURCES; i++)
        if (inputs->sources[i].table)
            rows[i] = next_beside(&inputs->sources[i], &inputs->sources[SOURCE_MAIN], &pairings[i]);
    if (rows_take(inputs, rows, &fault))
        return;
    const struct table *table = inputs->sources[fault.place.source].table;
    table_die(table, table_column_at(table, fault.place.at), "%s", fault.problem);
}

/* Whether a row is just a truth and a prediction, so that the reader's rows are a block as they
 * lie. */
static bool is_plain(const struct inputs *inputs)
{
    const struct predictions *predictions = inputs->predictions;
    return predictions->first == 1 && predictions->table.plan.count == 1 + predictions->count &&
           !inputs->dense && !inputs->other;
}

/* Takes the rows that the reader has ready, up to the first with a missing value. `piece` is an
 * empty state. */
static void take_plain(struct inputs *inputs, void *piece)
{
    struct predictions *predictions = inputs->predictions;
    struct table *table = &predictions->table;
    const double *values = table_peek(table);
    size_t stride = table->plan.count, ready = (table->stop - table->line) * stride, known = 0;
    while (known < ready && !isnan(values[known]))
        known++;
    if (known < stride)
        return;
    struct block block = {
        .rows = known / stride, .stride = stride, .truth = values, .prediction = values + 1};
    table->line += block.rows;
    table->ready += block.rows * stride;
    batch_flush(&inputs->batch);
    predictions->evaluator->add(predictions, piece, &block);
    predictions_merge(predictions, inputs->file, piece);
}

/* Under --by-file, the other files are read again for each of the main table's. */
static void follow_file(struct inputs *inputs, size_t *file)
{
    size_t present = inputs->predictions->table.file;
    if (!inputs->config->by_file || *file == present)
        return;
    if (*file) {
        close_others(inputs);
        inputs_open_others(inputs);
    }
    inputs->file = MAX(inputs->file, *file = present);
}

void align_rows(struct inputs *inputs)
{
    struct source *own = &inputs->sources[SOURCE_MAIN];
    struct pairing pairings[SOURCES] = {0};
    struct square square = square_start(inputs->predictions);
    void *piece = allocate(1, inputs->predictions->evaluator->state_size);
    size_t file = 0;
    inputs_open_others(inputs);
    for (const double *row; (row = inputs_next(own));) {
        follow_file(inputs, &file);
        square.possible &= !inputs->dense;
        if (square.possible)
            square_see_row(&square, own->table);
        if (inputs->dense)
            matrix_add_row(&inputs->matrix, inputs->predictions, row);
        else
            take(inputs, row, pairings);
        if (is_plain(inputs))
            take_plain(inputs, piece);
    }
    batch_flush(&inputs->batch);
    matrix_finish(&inputs->matrix, inputs->predictions);
    square_hint(&square, own->table->input.name);
    close_others(inputs);
    table_close(own->table);
    free(piece);
}
