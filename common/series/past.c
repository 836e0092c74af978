#include "series/past.h"

#include "base/memory.h"
#include "base/pool.h"
#include "text/number.h"

#include <assert.h>

/* A time may be early or late by this part of a step. So a calendar month counts as one step of the
 * mean length, and a day may have 23 hours. */
#define TOLERANCE 0.25

enum { GUESSES = 6, TASKS = 64, AHEAD = 16, LAGS_AT_ONCE = 8 };

/* Of the known targets of a series up to some point. `lost` is what the sum has lost
 * to rounding. */
struct total {
    double sum;
    float lost;
    uint32_t count;
};

static bool is_filler(const struct column *column, struct field field)
{
    double value;
    return column->spelling.filler_count && number_parse(field.text, field.length, false, &value) &&
           column_is_filler(column, value);
}

/* The rows of a series may lie far apart, so they are fetched ahead. */
static void copy_targets(void *context, size_t task)
{
    const struct past *past = context;
    const struct text_table *table = past->table;
    const uint32_t *rows = past->set->rows;
    size_t end = table->count * (task + 1) / TASKS;
    for (size_t i = table->count * task / TASKS; i < end; i++) {
        __builtin_prefetch(&table->rows[rows[MIN(i + AHEAD + AHEAD, end - 1)]]);
        __builtin_prefetch(text_table_target(table, rows[MIN(i + AHEAD, end - 1)]));
        struct field field = text_table_field_at(text_table_target(table, rows[i]));
        field = is_filler(&table->columns[table->target], field) ? text_table_missing : field;
        assert(field.length < table->target_size);
        memcpy(past->targets + i * table->target_size, field.text, field.length + 1);
    }
}

/* By Knuth's two-sum, so that a huge value does not spoil the means of later rows. */
static void add_up(void *context, size_t task)
{
    const struct past *past = context;
    const struct series_set *set = past->set;
    for (size_t id = set->count * task / TASKS; id < set->count * (task + 1) / TASKS; id++) {
        double sum = 0, lost = 0, value;
        uint32_t count = 0;
        for (size_t i = set->starts[id]; i < set->starts[id + 1]; i++) {
            struct field field = past_target(past, i);
            if (number_parse(field.text, field.length, false, &value)) {
                double before = sum, added = (sum += value) - before;
                lost += (before - (sum - added)) + (value - added);
                count++;
            }
            past->totals[i] = (struct total){sum, (float)lost, count};
        }
    }
}

void past_prepare(struct past *past)
{
    const struct series_set *set = past->set;
    size_t rows = past->table->count, stamps = set->stamps.ids ? set->stamps.count : rows;
    past->positions = allocate_large(stamps, sizeof *past->positions);
    for (size_t id = 0; id < stamps; id++)
        past->positions[id] =
            set->stamps.ids ? step_position(set->step, set->stamps.distinct[id]) : (double)id;
    past->targets = allocate_large(rows + sizeof(bytes), past->table->target_size);
    pool_run(copy_targets, past, TASKS);
    if (!past->means.count)
        return;
    past->totals = allocate_large(rows, sizeof *past->totals);
    pool_run(add_up, past, TASKS);
}

/* A position in a series, and the points from `first` up to `end` that lie before it. */
struct view {
    const struct past *past;
    long first, end;
    double position;
};

/* The first guesses take it that few dates are missing. Then the search goes on by halves. */
static long search(const struct view *view, double limit, long guess)
{
    long low = view->first, high = view->end;
    for (int tries = 0; low < high; tries++) {
        long at = tries < GUESSES ? MAX(low, MIN(guess, high - 1)) : (low + high) / 2;
        double room = limit - past_position(view->past, (size_t)at);
        if (room >= 0)
            low = at + 1;
        else
            high = at;
        guess = fabs(room) < UINT32_MAX ? at + (long)room : at;
    }
    return low;
}

/* The end of the points that lie at least so many steps back. */
static ALWAYS_INLINE long find_end(const struct view *view, long steps)
{
    double limit = view->position - (double)steps + TOLERANCE;
    long end = MAX(view->end - steps + 1, view->first);
    if ((end == view->first || past_position(view->past, (size_t)end - 1) <= limit) &&
        (end == view->end || past_position(view->past, (size_t)end) > limit))
        return end;
    return search(view, limit, end - 1);
}

/* The target of the point that is nearest to so many steps back, if it is near enough. */
static ALWAYS_INLINE struct field find_lag(const struct view *view, long steps)
{
    double wanted = view->position - (double)steps, best = TOLERANCE;
    long likely = view->end - steps;
    if (likely >= view->first && past_position(view->past, (size_t)likely) == wanted)
        return past_target(view->past, (size_t)likely);
    size_t nearest = NOT_FOUND;
    for (long i = find_end(view, steps) - 1; i >= view->first && best > 0; i--) {
        double distance = fabs(past_position(view->past, (size_t)i) - wanted);
        if (distance > best)
            break;
        best = distance;
        nearest = (size_t)i;
    }
    return nearest == NOT_FOUND ? text_table_missing : past_target(view->past, nearest);
}

/* Of the points that lie at least so many steps back. */
static ALWAYS_INLINE struct total find_total(const struct view *view, long steps)
{
    long end = find_end(view, steps);
    return end > view->first ? view->past->totals[end - 1] : (struct total){0};
}

void past_prefetch(const struct past *past, size_t point)
{
    for (size_t i = 0; i < past->lags.count; i++) {
        size_t at = point - MIN(point, (size_t)past->lags.at[i]);
        __builtin_prefetch(&past->set->points[at]);
        __builtin_prefetch(past->targets + at * past->table->target_size);
    }
    for (size_t i = 0; i < past->means.count; i++) {
        size_t at = point - MIN(point, (size_t)(past->horizon + past->means.at[i]));
        __builtin_prefetch(&past->set->points[at]);
        __builtin_prefetch(&past->totals[at]);
    }
}

/* The fields are all found before any is written, so that the processor can fetch them at once. */
void past_write_fields(const struct past *past, size_t point, long ahead, struct writer *out)
{
    struct view view = {.past = past,
                        .first = (long)(point - past->set->points[point].earlier),
                        .end = (long)point + (ahead > 0),
                        .position = past_position(past, point) + (double)ahead};
    for (size_t first = 0; first < past->lags.count; first += LAGS_AT_ONCE) {
        struct field lags[LAGS_AT_ONCE];
        size_t count = MIN(past->lags.count - first, LAGS_AT_ONCE);
        for (size_t i = 0; i < count; i++)
            lags[i] = find_lag(&view, past->lags.at[first + i]);
        text_table_copy_fields(lags, count, out);
    }
    if (!past->means.count)
        return;
    struct total all = find_total(&view, past->horizon);
    double means[MAX_MEANS];
    assert(past->means.count <= MAX_MEANS);
    for (size_t i = 0; i < past->means.count; i++) {
        struct total old = find_total(&view, past->horizon + past->means.at[i]);
        double sum = all.sum - old.sum + ((double)all.lost - old.lost);
        means[i] = all.count > old.count && isfinite(sum) ? sum / (all.count - old.count) : NAN;
    }
    writer_numbers(out, means, past->means.count);
}
