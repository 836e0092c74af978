#include "plan/outliers.h"

#include "base/memory.h"
#include "split/holdout.h"

#include <stdlib.h>

#define MIN_GAP 8      /* from a wild value to the others, in ranges of those */
#define MAX_SHARE 0.01 /* of the rows; where more are wild, the table simply has long tails */

enum { MAX_WILD = 3 }; /* at one end of a column; a value that repeats more often means something */

enum { RARE_CLASS = 10 }; /* rows; a wild value may be just what marks such a class */

/* The outermost values at each end of a column, from the outside in. The low ones are negated. */
struct ends {
    double values[2][MAX_WILD + 1];
};

static void insert(double *largest, double value)
{
    size_t at = MAX_WILD;
    for (; at > 0 && largest[at - 1] < value; at--)
        largest[at] = largest[at - 1];
    largest[at] = value;
}

/* A new array, by slot. */
static struct ends *find_ends(struct subset rows)
{
    size_t slots = rows.dataset->schema.slots;
    struct ends *ends = allocate(slots, sizeof *ends);
    for (size_t slot = 0; slot < slots; slot++)
        for (size_t i = 0; i <= MAX_WILD; i++)
            ends[slot].values[0][i] = ends[slot].values[1][i] = -INFINITY;
    for (size_t i = 0; i < rows.count; i++) {
        struct grid_row row = grid_row(&rows.dataset->inputs, rows.rows[i]);
        for (size_t slot = 0; slot < slots; slot++) {
            double value = grid_value(row, slot);
            if (-value > ends[slot].values[0][MAX_WILD])
                insert(ends[slot].values[0], -value);
            if (value > ends[slot].values[1][MAX_WILD])
                insert(ends[slot].values[1], value);
        }
    }
    return ends;
}

/* The last value before the innermost wide gap at one end, or infinity if there is no such gap. */
static double last_tame(const struct ends *ends, int end)
{
    const double *values = ends->values[end];
    for (size_t i = MAX_WILD; i > 0; i--) {
        double range = values[i] + ends->values[!end][MAX_WILD];
        if (range > 0 && values[i - 1] - values[i] > MIN_GAP * range)
            return values[i];
    }
    return INFINITY;
}

/* A new array that says whether each row has a rare class. */
static bool *find_rare(struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    bool *rare = allocate(rows.count, sizeof *rare);
    for (size_t t = 0; t < schema->target_count && schema_target(schema, t)->type == TYPE_CATEGORY;
         t++) {
        uint32_t *sizes = subset_count_labels(rows, schema_target(schema, t));
        for (size_t i = 0; i < rows.count; i++) {
            double class = subset_target(rows, i, t);
            rare[i] |= class >= 0 && sizes[(size_t)class] <= RARE_CLASS;
        }
        free(sizes);
    }
    return rare;
}

struct outlier outliers_leave_out(struct subset *all)
{
    struct subset rows = *all;
    const struct schema *schema = &rows.dataset->schema;
    struct outlier outlier = {0};
    struct ends *ends = find_ends(rows);
    bool *rare = find_rare(rows);
    bool *wild = allocate(rows.count, sizeof *wild);
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        if (column->role != ROLE_INPUT || column->labels || column->bags)
            continue;
        double low = -last_tame(&ends[column->slot], 0), high = last_tame(&ends[column->slot], 1);
        for (size_t i = 0; i < rows.count && (isfinite(low) || isfinite(high)); i++) {
            double value = dataset_value(rows.dataset, rows.rows[i], column);
            if (!wild[i] && !rare[i] && (value < low || value > high)) {
                wild[i] = true;
                outlier = outlier.rows ? outlier : (struct outlier){0, column, value};
                outlier.rows++;
            }
        }
    }
    if ((double)outlier.rows > 1 + MAX_SHARE * (double)rows.count || rows.count <= HOLDOUT_MIN_ROWS)
        outlier.rows = 0;

    all->count = 0;
    for (size_t i = 0; i < rows.count; i++)
        if (!wild[i] || !outlier.rows)
            all->rows[all->count++] = rows.rows[i];
    free(rare);
    free(wild);
    free(ends);
    return outlier;
}
