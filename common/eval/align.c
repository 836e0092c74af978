#include "eval/align.h"

#include "base/memory.h"
#include "eval/pairing.h"
#include "eval/predictions.h"
#include "eval/rows.h"
#include "eval/runs.h"
#include "eval/square.h"

static const double *next_beside(struct source *source, const struct source *own,
                                 struct pairing *pairing)
{
    const double *row = inputs_next(source);
    if (!row)
        table_die(own->table, NOT_FOUND, "more rows than %s has", source->table->input.name);
    pairing_check(pairing, own, source);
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

static void skip_ready(struct table *table, size_t rows)
{
    table->line += rows;
    table->ready += rows * table->plan.count;
}

/* Whether a row is one value of the main table and one of --truth-file. */
static bool is_plain_pair(const struct inputs *inputs)
{
    return inputs->truths.plan.count == 1 && inputs->predictions->count == 1 &&
           inputs->predictions->table.plan.count == 1;
}

/* Takes the rows that both have ready, up to the first with a missing value. They follow the last
 * pair with no line between, so only their ids need a look. */
static void take_pairs(struct inputs *inputs, struct pairing *pairing)
{
    struct source *own = &inputs->sources[SOURCE_MAIN], *truths = &inputs->sources[SOURCE_TRUTH];
    struct block block = {
        .stride = 1, .truth = table_peek(truths->table), .prediction = table_peek(own->table)};
    for (const double *x, *y;
         (x = table_peek(truths->table)) && (y = table_peek(own->table)) && !isunordered(*x, *y);
         block.rows++) {
        table_next(truths->table);
        table_next(own->table);
        if (pairing->has_ids)
            pairing_check_ids(pairing, own, truths);
    }
    if (!block.rows)
        return;
    batch_flush(&inputs->batch);
    predictions_add(inputs->predictions, inputs->file, &block);
}

/* Takes as blocks what needs no look at each row. */
static void take_ready(struct inputs *inputs, struct runs *runs, struct pairing *pairing)
{
    struct table *table = &inputs->predictions->table;
    if (is_plain_pair(inputs)) {
        take_pairs(inputs, pairing);
    } else if (!inputs->config->truth_file) {
        skip_ready(table, runs_take(runs, inputs, table_peek(table), table->stop - table->line));
    }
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
    struct runs runs = {0};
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
        if (!inputs->dense && !inputs->other && table_peek(own->table))
            take_ready(inputs, &runs, &pairings[SOURCE_TRUTH]);
    }
    batch_flush(&inputs->batch);
    matrix_finish(&inputs->matrix, inputs->predictions);
    square_hint(&square, own->table->input.name);
    close_others(inputs);
    table_close(own->table);
    runs_free(&runs);
}
