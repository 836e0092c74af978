#include "series/lag_table.h"

#include "base/memory.h"
#include "base/pool.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCHES = 16, TASKS = 64, AHEAD = 16 };

static void write_names(const struct text_table *table, const char *kind, struct spans spans,
                        struct writer *out)
{
    for (size_t i = 0; i < spans.count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s:%ld", kind, spans.at[i]);
        for (size_t column = 0; column < table->width; column++)
            if (table->columns[column].name && !strcmp(table->columns[column].name, name))
                die("%s already has a column \"%s\"; rename it", table->file, name);
        writer_word(out, name);
    }
}

void lag_table_write_header(const struct past *past, struct writer *out)
{
    const struct text_table *table = past->table;
    for (size_t column = 0; column < table->width; column++) {
        if (column == table->target) {
            write_names(table, "lag", past->lags, out);
            write_names(table, "mean", past->means, out);
        }
        writer_column_name(out, table->columns[column].name, column);
    }
    writer_end_header(out);
}

void lag_table_write_row(const struct text_table *table, size_t row, const char *fields,
                         size_t length, struct writer *out)
{
    const struct text_row *at = &table->rows[row];
    const char *text = table->text.text.data + at->start;
    size_t own = (size_t)at[1].start - at->start;
    char *to = buffer_room(&out->text, own + length);
    memcpy(to, text, at->target);
    memcpy(to + at->target, fields, length);
    memcpy(to + at->target + length, text + at->target, own - at->target);
    out->text.length += own + length;
    writer_end_row(out);
}

/* Neighbouring rows of the table. Their new fields are made series by series, which is several
 * times quicker for a table that is sorted by date, since the past then stays in the cache. */
struct batch {
    const struct past *past;
    size_t first, count;    /* of its rows */
    const uint32_t *points; /* of those rows, in rising order */
    struct writer texts[TASKS];
    struct piece {
        size_t start;
        uint32_t length, task;
    } *pieces; /* where each row's new fields lie in the texts */
};

static void make_fields(void *context, size_t task)
{
    struct batch *batch = context;
    const struct series_set *set = batch->past->set;
    struct writer out = {&batch->past->table->config->output, batch->texts[task].text};
    out.text.length = 0;
    for (size_t i = batch->count * task / TASKS; i < batch->count * (task + 1) / TASKS; i++) {
        size_t start = out.text.length, point = batch->points[i];
        if (i % 4 == 0)
            past_prefetch(batch->past, batch->points[MIN(i + AHEAD, batch->count - 1)]);
        past_write_fields(batch->past, point, 0, &out);
        assert(set->rows[point] - batch->first < batch->count);
        batch->pieces[set->rows[point] - batch->first] =
            (struct piece){start, (uint32_t)(out.text.length - start), (uint32_t)task};
    }
    batch->texts[task] = out;
}

static const char *piece_text(const struct batch *batch, size_t index)
{
    return batch->texts[batch->pieces[index].task].text.data + batch->pieces[index].start;
}

static void write_batch(const struct batch *batch, struct writer *out)
{
    for (size_t i = 0; i < batch->count; i++) {
        const char *later = piece_text(batch, MIN(i + AHEAD, batch->count - 1));
        __builtin_prefetch(later);
        __builtin_prefetch(later + CACHE_LINE);
        lag_table_write_row(batch->past->table, batch->first + i, piece_text(batch, i),
                            batch->pieces[i].length, out);
        writer_relieve(out);
    }
}

/* The other threads make a batch while this one writes out the batch before it. */
void lag_table_write_rows(const struct past *past, struct writer *out)
{
    uint32_t rows = (uint32_t)past->table->count, size = (uint32_t)divide_up(rows, BATCHES);
    uint32_t *points = allocate_large(rows, sizeof *points), filled[BATCHES] = {0};
    for (uint32_t point = 0; point < rows; point++) {
        size_t batch = past->set->rows[point] / size;
        points[batch * size + filled[batch]++] = point;
    }
    struct batch batches[2] = {{past, .pieces = allocate_large(size, sizeof(struct piece))},
                               {past, .pieces = allocate_large(size, sizeof(struct piece))}};
    for (size_t i = 0; i <= BATCHES; i++) {
        struct batch *batch = &batches[i % 2];
        batch->first = MIN(i * size, rows);
        batch->count = MIN(size, rows - batch->first);
        batch->points = points + batch->first;
        pool_start(make_fields, batch, TASKS);
        write_batch(&batches[1 - i % 2], out);
        pool_finish();
    }
    for (size_t i = 0; i < COUNT(batches); i++) {
        for (size_t task = 0; task < TASKS; task++)
            buffer_free(&batches[i].texts[task].text);
        free(batches[i].pieces);
    }
    free(points);
}
