#include "series/future.h"

#include "base/memory.h"
#include "series/lag_table.h"

#include <stdlib.h>

/* The end of a series' points up to its last known target. */
static uint32_t history_end(const struct past *past, size_t id)
{
    uint32_t end = past->set->starts[id + 1];
    while (end > past->set->starts[id] &&
           field_same(past_target(past, end - 1), text_table_missing))
        end--;
    return end;
}

static void write_given_rows(const struct past *past, struct writer *out)
{
    const struct series_set *set = past->set;
    uint32_t *points = allocate(past->table->count, sizeof *points); /* plus 1, or 0 */
    size_t too_far = 0;
    for (size_t id = 0; id < set->count; id++) {
        for (uint32_t end = history_end(past, id), i = end; i < set->starts[id + 1]; i++) {
            points[set->rows[i]] = i + 1;
            too_far += end > set->starts[id] &&
                       round(past_position(past, i) - past_position(past, end - 1)) >
                           (double)past->horizon;
        }
    }
    if (too_far)
        warning("the last known target lies more than %ld step%s before %zu row%s, so lags are "
                "missing there; give a larger --horizon, also for training",
                past->horizon, plural((double)past->horizon), too_far, plural((double)too_far));
    struct writer fields = {out->config};
    for (size_t row = 0; row < past->table->count; row++) {
        if (!points[row])
            continue;
        fields.text.length = 0;
        past_write_fields(past, points[row] - 1, 0, &fields);
        lag_table_write_row(past->table, row, fields.text.data, fields.text.length, out);
        writer_relieve(out);
    }
    buffer_free(&fields.text);
    free(points);
}

/* A new array of the only value that these rows have in each column, or NA if they have several. */
static struct field *find_constants(const struct text_table *table, const uint32_t *rows,
                                    size_t count)
{
    struct field *fields = allocate(table->width, sizeof *fields);
    for (size_t i = 0; i < count; i++) {
        const char *text = table->text.text.data + table->rows[rows[i]].start;
        for (size_t column = 0; column < table->width; column++) {
            struct field field = text_table_field_at(text);
            fields[column] = !i || field_same(field, fields[column]) ? field : text_table_missing;
            text += field.length + 1;
        }
    }
    fields[table->target] = text_table_missing;
    return fields;
}

/* Writes the time so many steps after the last point of a series. */
static void write_time(const struct past *past, size_t last, long steps, struct writer *out)
{
    const struct series_set *set = past->set;
    size_t before = set->points[last].earlier ? last - 1 : last;
    struct gap gap = {stamps_of_row(&set->stamps, set->rows[before]),
                      stamps_of_row(&set->stamps, set->rows[last])};
    stamps_write_like(&set->stamps, past->table, set->rows[last],
                      step_advance(set->step, gap, steps), out);
}

/* Sets unknown[column] for the columns that get NA. */
static void write_next_steps(const struct past *past, size_t first, size_t end, bool *unknown,
                             struct writer *out)
{
    const struct text_table *table = past->table;
    struct field *fields = find_constants(table, past->set->rows + first, end - first);
    for (size_t column = 0; column < table->width; column++)
        unknown[column] |= field_same(fields[column], text_table_missing);
    for (long steps = 1; steps <= past->horizon; steps++) {
        for (size_t column = 0; column < table->width; column++) {
            if (column == table->target)
                past_write_fields(past, end - 1, steps, out);
            if (column == past->set->stamps.column)
                write_time(past, end - 1, steps, out);
            else
                text_table_copy_fields(&fields[column], 1, out);
        }
        writer_end_row(out);
        writer_relieve(out);
    }
    free(fields);
}

static void warn_of_unknown(const struct past *past, const bool *unknown)
{
    const struct text_table *table = past->table;
    struct buffer titles = {0};
    for (size_t column = 0; column < table->width; column++)
        if (unknown[column] && column != table->target && column != past->set->stamps.column)
            buffer_add_item(&titles, column_title(&table->columns[column]));
    if (titles.length)
        warning("the rows to forecast have NA in %.400s; add those rows to the table with these "
                "values and a blank target, or train without these columns",
                buffer_text(&titles));
    buffer_free(&titles);
}

void future_write(const struct past *past, struct writer *out)
{
    const uint32_t *starts = past->set->starts;
    bool *unknown = allocate(past->table->width, sizeof *unknown);
    write_given_rows(past, out);
    for (size_t id = 0; id < past->set->count; id++)
        if (starts[id] < starts[id + 1] && history_end(past, id) == starts[id + 1])
            write_next_steps(past, starts[id], starts[id + 1], unknown, out);
    warn_of_unknown(past, unknown);
    free(unknown);
}
