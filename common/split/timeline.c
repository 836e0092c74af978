#include "split/timeline.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>
#include <strings.h>

/* In sorted series, the date turns back once for each series. In unsorted rows it does so at every
 * other row. */
#define MAX_TURNS 0.25   /* as a share of its changes */
#define MIN_EVIDENCE 2.5 /* in standard deviations, unless it never turns back */

/* The share of a column's changes that go against most of them; 1 if chance explains that. */
static double share_of_turns(const struct dataset *dataset, const struct column *column)
{
    double rises = 0, falls = 0, before = NAN;
    for (size_t row = 0; row < dataset->rows; row++) {
        double date = dataset_value(dataset, row, column);
        rises += date > before;
        falls += date < before;
        before = isnan(date) ? before : date;
    }
    double changes = rises + falls, turns = MIN(rises, falls);
    bool is_clear = turns == 0 ? changes >= 2 : changes - 2 * turns > MIN_EVIDENCE * sqrt(changes);
    return is_clear ? turns / changes : 1;
}

const struct column *timeline_first_dates(const struct schema *schema)
{
    for (size_t i = 0; i < schema->count; i++)
        if (schema->columns[i].role == ROLE_INPUT && schema->columns[i].type == TYPE_DATE)
            return &schema->columns[i];
    return NULL;
}

/* Years are the time only if no column divides them. */
static const struct column *find_time_of_lags(const struct schema *schema)
{
    static const char *const parts[] = {"quarter", "month", "week", "day"};
    const struct column *years = NULL, *dates = timeline_first_dates(schema);
    bool has_lags = false, divided = false;
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        const char *name = column->name ? column->name : "";
        has_lags |= !strncmp(name, "lag:", 4);
        for (size_t i = 0; i < COUNT(parts); i++)
            divided |= !strncasecmp(name, parts[i], strlen(parts[i]));
        if (column->role == ROLE_INPUT && column->type == TYPE_NUMBER && !strcasecmp(name, "year"))
            years = column;
    }
    return !has_lags ? NULL : dates || divided ? dates : years;
}

const struct column *timeline_column(const struct dataset *dataset)
{
    const struct schema *schema = &dataset->schema;
    const struct column *best = dataset->time;
    double fewest = MAX_TURNS;
    for (size_t i = 0; i < schema->count && !dataset->time; i++) {
        const struct column *column = &schema->columns[i];
        double turns = column->role == ROLE_INPUT && column->type == TYPE_DATE
                           ? share_of_turns(dataset, column)
                           : 1;
        best = turns < fewest ? column : best;
        fewest = MIN(turns, fewest);
    }
    return best ? best : find_time_of_lags(schema);
}

struct timeline timeline_of(struct subset rows)
{
    const struct column *column = timeline_column(rows.dataset);
    uint64_t *keys = allocate(rows.count, sizeof *keys);
    for (size_t i = 0; i < rows.count; i++) {
        double time = column ? dataset_value(rows.dataset, rows.rows[i], column) : (double)i;
        keys[i] = isnan(time) ? 0 : sort_key(time);
    }
    struct timeline timeline = {.places = sort_order(keys, rows.count),
                                .steps = allocate(rows.count, sizeof(size_t))};
    for (size_t i = 0; i < rows.count; i++) {
        timeline.step_count += i == 0 || keys[i] != keys[i - 1];
        timeline.steps[timeline.places[i]] = timeline.step_count - 1;
    }
    free(keys);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    free(timeline->places);
    free(timeline->steps);
}
