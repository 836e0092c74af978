#include "series/series.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "base/sort.h"

#include <stdlib.h>

enum { SAMPLED_GAPS = 20000, TASKS = 64 };

struct sorter {
    const struct text_table *table;
    struct series_set *set;
    struct labels names;   /* of the series */
    uint32_t *ids;         /* of each row's series */
    size_t repeats[TASKS]; /* the first point with the time of the one before it, or 0 */
};

static void read_keys(void *context, size_t task)
{
    struct sorter *sorter = context;
    const struct text_table *table = sorter->table;
    struct stamps *stamps = &sorter->set->stamps;
    if (task == 0 && stamps->column != NOT_FOUND) {
        *stamps = stamps_read(table, stamps->column);
    } else if (task == 1 && !sorter->ids) {
        sorter->ids = text_table_ids(table, table->count, table->series, table->series_count,
                                     &sorter->names.dict);
        sorter->set->count = labels_count(&sorter->names);
    }
}

static size_t series_of_row(const struct sorter *sorter, size_t row)
{
    const struct stamps *stamps = &sorter->set->stamps;
    bool has_time = !stamps->ids || !isnan(stamps->distinct[stamps->ids[row]].time);
    return has_time ? sorter->ids[row] : sorter->set->count;
}

/* A counting sort, which keeps each series in the table's order. */
static void group_rows(const struct sorter *sorter)
{
    struct series_set *set = sorter->set;
    uint32_t *counts = allocate(set->count + 3, sizeof *counts);
    for (size_t row = 0; row < sorter->table->count; row++)
        counts[series_of_row(sorter, row) + 2]++;
    for (size_t id = 0; id < set->count; id++)
        counts[id + 2] += counts[id + 1];
    for (uint32_t row = 0; row < sorter->table->count; row++)
        set->rows[counts[series_of_row(sorter, row) + 1]++] = row;
    free(set->starts);
    set->starts = counts;
}

/* Makes a series' points, as far as its times rise. Returns the first point where they do not, or
 * else 0. */
static size_t make_points(const struct series_set *set, size_t id)
{
    const struct stamps *stamps = &set->stamps;
    for (uint32_t i = set->starts[id], earlier = 0; i < set->starts[id + 1]; i++, earlier++) {
        uint32_t stamp = stamps->ids ? stamps->ids[set->rows[i]] : earlier;
        set->points[i] = (struct point){stamp, earlier};
        if (stamps->ids && earlier &&
            stamps->distinct[stamp].time <= stamps->distinct[set->points[i - 1].stamp].time)
            return i;
    }
    return 0;
}

static void sort_series(void *context, size_t task)
{
    struct sorter *sorter = context;
    const struct series_set *set = sorter->set;
    size_t id = set->count * task / TASKS, end = set->count * (task + 1) / TASKS;
    for (sorter->repeats[task] = 0; id < end && !sorter->repeats[task]; id++) {
        if (!make_points(set, id))
            continue;
        uint32_t *rows = set->rows + set->starts[id], count = set->starts[id + 1] - set->starts[id];
        uint64_t *keys = allocate(count, sizeof *keys);
        for (size_t i = 0; i < count; i++)
            keys[i] = sort_key(stamps_of_row(&set->stamps, rows[i]).time);
        sort_tagged(keys, rows, count);
        free(keys);
        sorter->repeats[task] = make_points(set, id);
    }
}

/* Returns the first point that repeats the time of the one before it, or 0. */
static size_t sort_by(struct sorter *sorter, size_t column)
{
    stamps_free(&sorter->set->stamps);
    sorter->set->stamps = (struct stamps){column};
    pool_run(read_keys, sorter, 2);
    group_rows(sorter);
    pool_run(sort_series, sorter, TASKS);
    for (size_t task = 0; task < TASKS; task++)
        if (sorter->repeats[task])
            return sorter->repeats[task];
    return 0;
}

static _Noreturn void refuse_repeat(const struct text_table *table, const struct series_set *set,
                                    size_t point)
{
    struct field time = field_inside(text_table_field(table, set->rows[point], set->stamps.column));
    die("%s: %s: rows %u and %u%s both have \"%.*s\"; give --series all the columns that tell the "
        "series apart, combine such rows, or name another column with --time",
        table->file, column_title(&table->columns[set->stamps.column]), set->rows[point - 1] + 1,
        set->rows[point] + 1, table->series_count ? " of one series" : "", clipped(time.length),
        time.text);
}

static struct step find_step(const struct series_set *set)
{
    size_t points = set->starts[set->count], count = 0;
    struct gap *gaps = allocate(SAMPLED_GAPS, sizeof *gaps);
    struct random random = random_start(0, 0);
    for (size_t i = 0; i < MIN(points, SAMPLED_GAPS); i++) {
        const struct point *to =
            &set->points[points > SAMPLED_GAPS ? random_below(&random, points) : i];
        if (to->earlier)
            gaps[count++] =
                (struct gap){set->stamps.distinct[to[-1].stamp], set->stamps.distinct[to->stamp]};
    }
    struct step step = step_find(gaps, count, &set->stamps);
    free(gaps);
    return step;
}

/* Whether these times never fall within a series, in the order that the points now have. */
static bool never_fall(const struct series_set *set, const struct stamps *stamps)
{
    for (size_t i = 1; i < set->starts[set->count]; i++)
        if (set->points[i].earlier &&
            stamps_of_row(stamps, set->rows[i]).time < stamps_of_row(stamps, set->rows[i - 1]).time)
            return false;
    return true;
}

/* Without --time, the time is the first column of dates, or else of years. If a series repeats a
 * value there, a later column of dates may be the time, and for years the order of the rows. But
 * the first column must agree with that order, as the year does with the month. */
static void sort_by_time(struct sorter *sorter)
{
    const struct text_table *table = sorter->table;
    struct series_set *set = sorter->set;
    size_t dates = table->time == NOT_FOUND ? stamps_find_column(table, 0) : table->time;
    size_t first = dates == NOT_FOUND ? stamps_find_years(table) : dates;
    size_t repeat = sort_by(sorter, first);
    struct stamps coarse = set->stamps;
    if (!repeat)
        return;
    for (size_t column = first; repeat; repeat = sort_by(sorter, column)) {
        column = table->time == NOT_FOUND ? stamps_find_column(table, column + 1) : NOT_FOUND;
        if (column == NOT_FOUND && dates != NOT_FOUND)
            refuse_repeat(table, set, repeat);
        if (set->stamps.column == first)
            set->stamps = (struct stamps){0}; /* `coarse` keeps them */
    }
    if (!never_fall(set, &coarse))
        refuse_repeat(table, set, sort_by(sorter, first));
    stamps_free(&coarse);
}

struct series_set series_sort(const struct text_table *table)
{
    struct series_set set = {.points = allocate_large(table->count, sizeof *set.points),
                             .rows = allocate_large(table->count, sizeof *set.rows)};
    struct sorter sorter = {.table = table, .set = &set};
    sort_by_time(&sorter);
    labels_warn_alike(&sorter.names, NULL, set.count);
    labels_free(&sorter.names);
    free(sorter.ids);
    set.step = set.stamps.ids ? find_step(&set) : (struct step){STEP_ROWS, 1};
    size_t timeless = table->count - set.starts[set.count];
    memset(set.points + set.starts[set.count], 0, timeless * sizeof *set.points);
    if (timeless)
        warning("%s is missing in %zu row%s; such a row gets no lags, and is no other row's past",
                column_title(&table->columns[set.stamps.column]), timeless,
                plural((double)timeless));
    return set;
}
