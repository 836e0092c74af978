#include "search/jumps.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdlib.h>

#define MIN_EVIDENCE 5.5 /* in standard errors; every place of every column is tried */

enum {
    MAX_ROWS = 20000,
    MAX_CELLS = 1 << 20, /* rows times columns */
    WINDOWS = 128,       /* of the rows; one on each side of a place are compared */
    MIN_WINDOW = 12,
    MAX_JUMPS = 6, /* in one column */
};

/* The rows that have a value in a column, sorted by it. */
struct sorted {
    uint64_t *keys;
    size_t count, width;

    /* [count + 1][width + 1]: the running sums of the errors, and of their variance. */
    double *sums;
};

static struct sorted sort_errors(const struct errors *errors, const struct column *column,
                                 size_t rows)
{
    size_t width = errors->width;
    struct sorted sorted = {.keys = allocate(rows, sizeof(uint64_t)),
                            .width = width,
                            .sums = allocate(rows + 1, (width + 1) * sizeof(double))};
    for (size_t i = 0; i < rows; i++) {
        double value = dataset_value(errors->rows.dataset, errors->rows.rows[i], column);
        sorted.keys[i] = isnan(value) ? UINT64_MAX : sort_key(value);
        sorted.count += !isnan(value);
    }
    uint32_t *order = sort_order(sorted.keys, rows);
    for (size_t i = 0; i < sorted.count; i++) {
        double *before = sorted.sums + i * (width + 1), *after = before + width + 1;
        for (size_t c = 0; c < width; c++)
            after[c] = before[c] + errors->values[order[i] * width + c];
        after[width] = before[width] + errors->variances[order[i]];
    }
    free(order);
    return sorted;
}

/* The square of the evidence for a jump just before this row. A few rows of rare classes must not
 * decide, so the variance is at least half the usual one. */
static double test_place(const struct sorted *sorted, size_t row, size_t window)
{
    size_t stride = sorted->width + 1;
    const double *middle = sorted->sums + row * stride;
    const double *low = middle - window * stride, *high = middle + window * stride;
    double usual = sorted->sums[sorted->count * stride + sorted->width] * (double)window /
                   (double)sorted->count;
    double largest = 0;
    for (size_t c = 0; c < sorted->width; c++)
        largest = MAX(largest, fabs(high[c] - 2 * middle[c] + low[c]));
    return largest * largest / MAX(high[sorted->width] - low[sorted->width], usual);
}

static void search_column(struct findings *findings, const struct sorted *sorted, size_t column)
{
    size_t window = MAX(sorted->count / WINDOWS, MIN_WINDOW);
    double *tests = allocate(sorted->count + 1, sizeof *tests);
    for (size_t row = window; row + window <= sorted->count; row++)
        if (sorted->keys[row] != sorted->keys[row - 1])
            tests[row] = test_place(sorted, row, window);
    for (size_t found = 0; found < MAX_JUMPS; found++) {
        size_t best = 0;
        for (size_t row = 1; row < sorted->count; row++)
            best = tests[row] > tests[best] ? row : best;
        if (!(tests[best] > MIN_EVIDENCE * MIN_EVIDENCE))
            break;
        findings->jumps = grow(findings->jumps, findings->jump_count, sizeof *findings->jumps);
        findings->jumps[findings->jump_count++] = (struct jump){
            column, sort_value(sorted->keys[best - 1]), sort_value(sorted->keys[best])};
        for (size_t row = best - MIN(best, 2 * window); row < MIN(best + 2 * window, sorted->count);
             row++)
            tests[row] = 0;
    }
    free(tests);
}

void jumps_find(struct plan *plan, const struct errors *errors)
{
    const struct schema *schema = &plan->model.schema;
    size_t rows = MIN(MIN(errors->rows.count, MAX_ROWS), MAX_CELLS / schema->count);
    for (size_t i = 0; i < schema->count; i++) {
        const struct column *column = &schema->columns[i];
        if (column->role != ROLE_INPUT ||
            (column->type != TYPE_NUMBER && column->type != TYPE_DATE))
            continue;
        struct sorted sorted = sort_errors(errors, column, rows);
        search_column(&plan->findings, &sorted, i);
        free(sorted.keys);
        free(sorted.sums);
    }
}
