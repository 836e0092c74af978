#include "search/sources.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "feature/cross.h"

#include <stdlib.h>

enum {
    MIN_NUMBER_VALUES = 4, /* fewer are only labels */
    COARSE_BINS = 4,
    MAX_BINS = 64,
    ROWS_PER_CELL = 8, /* of a cross of two numbers */
};

static bool is_sparse(const struct column *column)
{
    return column->labels && labels_count(column->labels) >= MIN_SPARSE_LABELS;
}

/* A new array. Blanks are in no cell together, so each gets a code of its own. */
static uint32_t *code_rows(const struct plan *plan, struct subset rows, size_t column, size_t bins)
{
    struct part part = {.column = column};
    uint32_t *codes = allocate(rows.count, sizeof *codes);
    if (bins)
        cross_cut(&part, plan->holdout.rows, bins);
    for (size_t i = 0; i < rows.count; i++) {
        double value =
            dataset_value(rows.dataset, rows.rows[i], &rows.dataset->schema.columns[column]);
        codes[i] = (uint32_t)random_mix(isnan(value) ? i + 1
                                                     : bits_of(cross_value(&part, value)) ^ column);
    }
    free(part.cuts);
    return codes;
}

static size_t count_distinct(const double *values, size_t count)
{
    uint64_t *keys = allocate(count, sizeof *keys);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        keys[i] = isnan(values[i]) ? 0 : sort_key(values[i]);
    free(sort_order(keys, count));
    for (size_t i = 0; i < count; i++)
        distinct += i == 0 || keys[i] != keys[i - 1];
    free(keys);
    return distinct;
}

/* A number keeps its own values in a cross if they are few, or if they are useful as codes. */
static struct source source_of(const struct plan *plan, struct subset rows, size_t index)
{
    const struct column *column = &rows.dataset->schema.columns[index];
    struct source source = {.column = index, .is_sparse = is_sparse(column)};
    double *values = allocate(rows.count, sizeof *values);
    for (size_t i = 0; i < rows.count; i++)
        values[i] = dataset_value(rows.dataset, rows.rows[i], column);
    size_t distinct = column->labels ? 0 : count_distinct(values, rows.count);
    size_t bins = (size_t)MIN(sqrt((double)rows.count / ROWS_PER_CELL) + 2, MAX_BINS);
    source.bins[FINE] = distinct > bins && !plan->findings.useful[index] ? bins : 0;
    source.codes[FINE] = code_rows(plan, rows, index, source.bins[FINE]);
    if (distinct > COARSE_BINS) {
        source.bins[COARSE] = COARSE_BINS;
        source.codes[COARSE] = code_rows(plan, rows, index, COARSE_BINS);
    }
    if (distinct >= MIN_NUMBER_VALUES)
        source.values = values;
    else
        free(values);
    return source;
}

struct source *sources_choose(const struct plan *plan, struct subset rows, const double *uses,
                              size_t most, size_t *count)
{
    const struct schema *schema = &plan->model.schema;
    const signed char *rules = plan->request->rules;
    uint64_t *keys = allocate(schema->count, sizeof *keys);
    for (size_t i = 0; i < schema->count; i++) {
        const struct column *column = &schema->columns[i];
        bool usable =
            column->role == ROLE_INPUT && column->type <= TYPE_CATEGORY && !(rules && rules[i]);
        keys[i] = !usable ? UINT64_MAX : is_sparse(column) ? 0 : sort_key(-uses[i]);
    }
    uint32_t *order = sort_order(keys, schema->count);
    struct source *sources = allocate(most, sizeof *sources);
    for (*count = 0; *count < MIN(most, schema->count) && keys[*count] != UINT64_MAX; ++*count)
        sources[*count] = source_of(plan, rows, order[*count]);
    free(order);
    free(keys);
    return sources;
}

void sources_free(struct source *sources, size_t count)
{
    for (struct source *source = sources; source < sources + count; source++) {
        free(source->values);
        free(source->codes[FINE]);
        free(source->codes[COARSE]);
    }
    free(sources);
}
