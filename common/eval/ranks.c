/* Holds scored rows in memory. */
#include "eval/ranks.h"

#include "base/memory.h"
#include "eval/scores.h"

#include <stdlib.h>

static void add_series(struct ranks *ranks, size_t series)
{
    if (ranks->series >= series)
        return;
    ranks->rows.scores = resize(ranks->rows.scores, series, sizeof *ranks->rows.scores);
    while (ranks->series < series)
        ranks->rows.scores[ranks->series++] = allocate(ranks->capacity, sizeof(double));
}

/* In small steps: the room that is never used counts against a cap on memory. */
static void reserve(struct ranks *ranks, size_t more, bool weighted)
{
    struct scored_rows *rows = &ranks->rows;
    if (rows->count + more <= ranks->capacity)
        return;
    if (rows->count + more > SORT_MAX_ITEMS)
        die("more rows than the limit of 2^32 - 1 that can be ranked");
    ranks->capacity = MIN(rows->count + rows->count / 8 + more + 3, SORT_MAX_ITEMS);
    rows->truth = resize(rows->truth, ranks->capacity, sizeof *rows->truth);
    if (weighted)
        rows->weights = resize(rows->weights, ranks->capacity, sizeof *rows->weights);
    for (size_t i = 0; i < ranks->series; i++)
        rows->scores[i] = resize(rows->scores[i], ranks->capacity, sizeof(double));
}

static void note_range(struct ranks *ranks, const struct block *block, size_t count)
{
    bool inside = true;
    double gap = ranks->gap;
    for (size_t row = 0; row < block->rows; row++) {
        const double *scores = block->prediction + row * block->stride;
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            inside &= (scores[i] >= 0) & (scores[i] <= 1);
            sum += scores[i];
        }
        gap = MAX(gap, fabs(sum - 1));
    }
    ranks->outside = !inside;
    ranks->gap = gap;
}

static void add(struct evaluation *evaluation, void *state, const struct block *block)
{
    struct ranks *ranks = state;
    struct scored_rows *rows = &ranks->rows;
    size_t start = rows->count, count = block->rows, stride = block->stride;
    add_series(ranks, evaluation->scores->series);
    reserve(ranks, count, evaluation->config->weight);
    rows->count += count;
    for (size_t row = 0; row < count; row++)
        rows->truth[start + row] = (uint32_t)block->truth[row * stride];
    for (size_t row = 0; row < count && rows->weights; row++)
        rows->weights[start + row] = block_weight(block, row);
    for (size_t i = 0; i < ranks->series && evaluation->width < ranks->series; i++)
        memset(rows->scores[i] + start, 0, count * sizeof(double));
    for (size_t i = 0; i < evaluation->width; i++) {
        double *scores = rows->scores[evaluation->scores->present[i]] + start;
        for (size_t row = 0; row < count; row++)
            scores[row] = block->prediction[row * stride + i];
    }
    for (size_t row = 0; row < count && block->items; row++)
        block->items[row] = (uint32_t)(start + row);
    if (!ranks->outside)
        note_range(ranks, block, evaluation->width);
}

static void *analyse(const struct evaluation *evaluation, const void *state, const double *weights)
{
    const struct ranks *ranks = state;
    (void)evaluation;
    return roc_from(&ranks->rows, weights ? weights : ranks->rows.weights);
}

static struct population population(const void *state)
{
    const struct scored_rows *rows = &((const struct ranks *)state)->rows;
    uint64_t *keys = allocate(rows->count, sizeof *keys);
    for (size_t i = 0; i < rows->count; i++)
        keys[i] = rows->truth[i];
    struct population items = {.count = rows->count,
                               .weights = rows->weights,
                               .order = sort_order(keys, rows->count),
                               .strata = rows->truth};
    free(keys);
    return items;
}

static bool is_binary(const struct result *result)
{
    return result->evaluation->classes.positive != NOT_FOUND ||
           result->evaluation->classes.count == 2;
}

/* DeLong's method, for the AUC of two classes. */
static bool infer(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval)
{
    if (measure->field != offsetof(struct roc, auc) || !is_binary(result) ||
        (other && !is_binary(other)))
        return false;
    const struct roc *roc = result->analysis, *rival = other ? other->analysis : NULL;
    *interval = interval_normal(roc->auc - (rival ? rival->auc : 0), roc_auc_variance(roc, rival),
                                result->evaluation->config->level);
    if (!rival && interval->low < 0)
        interval->low = 0;
    if (!rival && interval->high > 1)
        interval->high = 1;
    return true;
}

struct evaluator ranks_evaluator(void)
{
    return (struct evaluator){.state_size = sizeof(struct ranks),
                              .bind = scores_bind,
                              .add = add,
                              .analyse = analyse,
                              .population = population,
                              .infer = infer};
}
