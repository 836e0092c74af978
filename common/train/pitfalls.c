#include "train/pitfalls.h"

#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"
#include "data/column_stats.h"

#include <stdlib.h>

#define MIN_COPY_CORRELATION 0.9999
#define MAX_COPY_ERRORS 0.02 /* as a share of those that an unrelated column would have */
#define MIN_HEAP 0.98        /* the share of a class that has one value in a copy */

/* How far a filler is from the other targets, in their ranges. A long tail can put a single value
 * far out, but hardly the same value twice. */
#define REPEATED_FILLER_GAP 5
#define SINGLE_FILLER_GAP 50

enum { MIN_ROWS = 20, MIN_CHANCE_ERRORS = 10, MIN_DATES = 10, MAX_COPIES_NAMED = 3 };

/* A column's values, as keys that rise; missing values come last. */
struct sorted {
    uint64_t *keys;
    uint32_t *order; /* the place of each key's row in the subset */
    size_t count;
};

static struct sorted sort_column(struct subset rows, const struct column *column)
{
    struct sorted sorted = {.keys = allocate(rows.count, sizeof(uint64_t)), .count = rows.count};
    for (size_t i = 0; i < rows.count; i++) {
        double value = dataset_value(rows.dataset, rows.rows[i], column);
        sorted.keys[i] = isnan(value) ? UINT64_MAX : sort_key(value);
    }
    sorted.order = sort_order(sorted.keys, rows.count);
    return sorted;
}

static size_t end_of_ties(const struct sorted *sorted, size_t first)
{
    size_t end = first;
    while (end < sorted->count && sorted->keys[end] == sorted->keys[first])
        end++;
    return end;
}

/* A new array of each row's rank, less the mean rank. Ties share theirs. */
static double *rank_column(struct subset rows, const struct column *column)
{
    struct sorted sorted = sort_column(rows, column);
    double *ranks = allocate(rows.count, sizeof *ranks);
    for (size_t first = 0, end; first < rows.count; first = end) {
        end = end_of_ties(&sorted, first);
        for (size_t i = first; i < end; i++)
            ranks[sorted.order[i]] = ((double)(first + end) - (double)rows.count) / 2;
    }
    free(sorted.keys);
    free(sorted.order);
    return ranks;
}

/* By Spearman's correlation, so a copy may be in another unit, or be a logarithm. */
static bool copies_number(struct subset rows, const struct column *input)
{
    struct subset present = {rows.dataset, allocate(rows.count, sizeof *rows.rows), 0};
    for (size_t i = 0; i < rows.count && input->type == TYPE_NUMBER; i++)
        if (!isnan(dataset_value(rows.dataset, rows.rows[i], input)))
            present.rows[present.count++] = rows.rows[i];
    double *x = rank_column(present, input), xx = 0, xy = 0, yy = 0;
    double *y = rank_column(present, schema_target(&rows.dataset->schema, 0));
    for (size_t i = 0; i < present.count; i++) {
        xx += x[i] * x[i];
        xy += x[i] * y[i];
        yy += y[i] * y[i];
    }
    free(x);
    free(y);
    free(present.rows);
    return present.count >= MIN_ROWS && fabs(xy) > MIN_COPY_CORRELATION * sqrt(xx * yy);
}

/* In the order of a copy, each class is one run of rows. That is also true of a strong measurement,
 * so besides, one value must stand for a whole class: a label, an amount of 0, an empty field. */
static bool copies_class(struct subset rows, const struct column *input, const uint32_t *sizes)
{
    const double *targets = rows.dataset->targets;
    const struct labels *classes = schema_target(&rows.dataset->schema, 0)->labels;
    struct sorted sorted = sort_column(rows, input);
    double errors = 1, chance_errors = 0;
    bool heap = false;
    for (size_t id = 0; id < labels_count(classes); id++) {
        chance_errors += sizes[id] * (1 - sizes[id] / (double)rows.count);
        errors -= sizes[id] > 0; /* the steps from one class to the next */
    }
    for (size_t i = 1; i < rows.count; i++)
        errors += targets[rows.rows[sorted.order[i]]] != targets[rows.rows[sorted.order[i - 1]]];
    for (size_t first = 0, end; first < rows.count; first = end) {
        end = end_of_ties(&sorted, first);
        size_t class = (size_t)targets[rows.rows[sorted.order[first]]];
        heap |= end - first >= MIN_CHANCE_ERRORS / 2 &&
                (double)(end - first) >= MIN_HEAP * sizes[class];
    }
    free(sorted.keys);
    free(sorted.order);
    return heap && chance_errors >= MIN_CHANCE_ERRORS && errors <= MAX_COPY_ERRORS * chance_errors;
}

/* The sample is shuffled, because a table that is sorted by its target would sort the ties. */
static void warn_of_copies(struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    const struct column *target = schema_target(schema, 0);
    struct subset sample = stats_draw_sample(rows);
    struct random random = random_start(0, 0);
    random_shuffle(&random, sample.rows, sample.count);
    uint32_t *sizes = target->labels ? subset_count_labels(sample, target) : NULL;
    size_t copies = 0;
    for (const struct column *input = schema->columns; input < schema->columns + schema->count;
         input++) {
        if (input->role != ROLE_INPUT || input->bags)
            continue;
        bool copy = sizes ? copies_class(sample, input, sizes) : copies_number(sample, input);
        if (copy && ++copies <= MAX_COPIES_NAMED)
            warning("%s gives the target away by itself; if new rows will not have it, leave it "
                    "out with --ignore",
                    column_title(input));
    }
    if (copies > MAX_COPIES_NAMED)
        warning("%zu columns in all give the target away", copies);
    free(sizes);
    free(sample.rows);
}

/* One end of the targets, all times a sign. */
struct extreme {
    double value, next; /* the greatest, and the greatest of the others */
    size_t count;       /* the rows that have `value` */
};

static struct extreme find_extreme(struct subset rows, double sign)
{
    struct extreme extreme = {-INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < rows.count; i++) {
        double y = sign * subset_target(rows, i, 0);
        if (y > extreme.value)
            extreme = (struct extreme){y, extreme.value, 1};
        else if (y == extreme.value)
            extreme.count++;
        else
            extreme.next = MAX(extreme.next, y);
    }
    return extreme;
}

/* A value that most rows have is the table's usual answer, such as no claim. */
static void warn_of_fillers(struct subset rows)
{
    const struct extreme ends[] = {find_extreme(rows, -1), find_extreme(rows, 1)};
    double range = ends[0].next + ends[1].next;
    for (size_t i = 0; i < COUNT(ends) && range > 0; i++) {
        double gap = ends[i].count > 1 ? REPEATED_FILLER_GAP : SINGLE_FILLER_GAP;
        double value = (i ? ends[i].value : -ends[i].value) + 0.0;
        if (ends[i].value - ends[i].next > gap * range && 2 * ends[i].count < rows.count)
            warning("the target is %.15g in %zu row%s, far from all its other values; if that "
                    "means \"unknown\", give --missing=%.15g",
                    value, ends[i].count, plural((double)ends[i].count), value);
    }
}

static bool is_in_order(struct subset rows, const struct column *column)
{
    size_t rises = 0, falls = 0;
    double before = NAN;
    for (size_t i = 0; i < rows.count && !(rises && falls); i++) {
        double date = dataset_value(rows.dataset, rows.rows[i], column);
        rises += date > before;
        falls += date < before;
        before = isnan(date) ? before : date;
    }
    return !(rises && falls) && rises + falls + 1 >= MIN_DATES;
}

void pitfalls_report(struct subset rows, bool ordered)
{
    const struct schema *schema = &rows.dataset->schema;
    const struct column *clock = NULL;
    size_t inputs = 0;
    if (rows.count < MIN_ROWS || schema->target_count > 1)
        return;
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        bool input = column->role == ROLE_INPUT;
        inputs += input;
        if (input && column->type == TYPE_DATE && !ordered && !clock && is_in_order(rows, column))
            clock = column;
    }
    if (inputs > 1)
        warn_of_copies(rows);
    if (schema_task(schema) == TASK_REGRESS)
        warn_of_fillers(rows);
    if (clock)
        note("the rows are in the order of %s; to predict other dates, give --ordered, or the "
             "held-out score will look too good",
             column_title(clock));
}
