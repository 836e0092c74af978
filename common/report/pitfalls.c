#include "report/pitfalls.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"
#include "report/leaks.h"
#include "text/names.h"
#include "text/sets.h"

#include <stdlib.h>

/* How alike the targets of one subject must be: 0 is as by chance, and 1 is equal. */
#define MIN_LIKENESS 0.5

/* How far a filler is from the other targets, in their ranges. A long tail can put a single value
 * far out, but hardly the same value twice. */
#define REPEATED_FILLER_GAP 5
#define SINGLE_FILLER_GAP 50

enum { MIN_ROWS = 20, MIN_SUBJECTS = 20 };

/* A label with more rows is a category that new rows will have too, unless its name says "id". */
enum { MAX_SUBJECT_ROWS = 12, MAX_ID_ROWS = 200 };

/* How unlike two targets are. Numbers count by their distance, so that no wild one decides. */
static double distance(const struct column *target, double a, double b)
{
    return target->labels ? a != b : fabs(a - b);
}

/* Each row is compared with the next of its subject, and with a row of some other subject. */
static bool are_alike_within(struct subset all, const struct column *column, size_t max_rows)
{
    const struct column *target = schema_target(&all.dataset->schema, 0);
    struct subset rows = subset_with_target(all, 0);
    uint64_t *keys = allocate(rows.count, sizeof *keys);
    size_t known = rows.count;
    rows.count = 0;
    for (size_t i = 0; i < known; i++) {
        double value = dataset_value(rows.dataset, rows.rows[i], column);
        keys[rows.count] = random_mix(sort_key(value));
        rows.rows[rows.count] = rows.rows[i];
        rows.count += !isnan(value);
    }
    uint32_t *order = sort_order(keys, rows.count);
    double within = 0, between = 0;
    size_t pairs = 0;
    for (size_t i = 1; i < rows.count; i++) {
        if (keys[i] != keys[i - 1])
            continue;
        double own = subset_target(rows, order[i], 0);
        within += distance(target, own, subset_target(rows, order[i - 1], 0));
        between +=
            distance(target, own, subset_target(rows, order[(i + rows.count / 2) % rows.count], 0));
        pairs++;
    }
    free(keys);
    free(order);
    free(rows.rows);
    size_t subjects = rows.count - pairs;
    double ratio = target->labels ? within / between : (within / between) * (within / between);
    return subjects >= MIN_SUBJECTS && 3 * pairs >= rows.count &&
           rows.count <= max_rows * subjects && between >= (target->labels ? MIN_SUBJECTS : 0) &&
           1 - ratio > MIN_LIKENESS;
}

/* A column that was left out can show the subjects too, if its values were read. */
static void warn_of_subjects(struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        bool is_id = column->name && id_name_matches(column->name);
        bool has_values =
            column->role == ROLE_INPUT || (column->role == ROLE_UNUSED && column->labels);
        bool may_name = column->type == TYPE_CATEGORY || (column->type == TYPE_NUMBER && is_id);
        if (!has_values || !may_name ||
            !are_alike_within(rows, column, is_id ? MAX_ID_ROWS : MAX_SUBJECT_ROWS))
            continue;
        warning("rows with the same value in %s have much the same target, so the score holds only "
                "for values that training has seen; if new rows will have new ones, name that "
                "column with --group",
                column_title(column));
        break;
    }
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

void pitfalls_report(struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    const struct column *first = schema_target(schema, 0);
    if (first->type == TYPE_CATEGORY)
        sets_warn_of_example(first->labels, "give --multi-label");
    if (rows.count < MIN_ROWS || first->bags)
        return;
    for (size_t t = 0; t < schema->target_count; t++)
        leaks_report(rows, t);
    if (!rows.dataset->groups)
        warn_of_subjects(rows);
    if (schema_task(schema) == TASK_REGRESS && schema->target_count == 1)
        warn_of_fillers(rows);
}
