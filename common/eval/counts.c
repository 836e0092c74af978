#include "eval/counts.h"

#include "base/memory.h"
#include "base/sort.h"
#include "eval/roles.h"
#include "eval/scores.h"

#include <stdlib.h>

enum { MAX_SQUARE_LABELS = 32 };

void counts_bind_labels(struct predictions *predictions)
{
    predictions->from_scores = false;
    table_use(&predictions->table, roles_prediction(predictions), VALUE_LABEL, predictions->labels);
}

void counts_bind(struct predictions *predictions)
{
    const struct eval_config *config = predictions->config;
    if (!isnan(config->threshold)) {
        scores_bind_positive(predictions);
    } else if (config->score || (scores_count_prefixed(&predictions->table) > 1 &&
                                 !roles_names_prediction(predictions))) {
        scores_bind(predictions);
        if (predictions->scores->series == 1)
            die_usage("--score with one column needs --threshold");
        if (!config->score && predictions->table.layouts == 1)
            note("the prediction is the class with the highest score; --prediction names a column "
                 "instead");
    } else {
        counts_bind_labels(predictions);
    }
}

/* Of equal scores, the first wins. */
static uint32_t highest(const struct predictions *predictions, const double *scores)
{
    size_t best = 0;
    for (size_t i = 0; i < predictions->count; i++) {
        if (isnan(scores[i]))
            return CELL_NO_ANSWER;
        best = scores[i] > scores[best] ? i : best;
    }
    return COUNTS_SERIES + (uint32_t)predictions->scores->present[best];
}

static ALWAYS_INLINE uint32_t predicted(const struct predictions *predictions, const double *values)
{
    bool absent = predictions->from_scores && !predictions->count;
    double threshold = predictions->config->threshold, first = absent ? 0 : *values;
    if (isnan(first))
        return CELL_NO_ANSWER;
    if (!predictions->from_scores)
        return (uint32_t)first;
    return isnan(threshold) ? highest(predictions, values) : first >= threshold;
}

static void add_any(const struct predictions *predictions, struct cells *cells,
                    const struct block *block)
{
    for (size_t i = 0, at = 0; i < block->rows; i++, at += block->stride) {
        struct cell cell = {(uint32_t)block->truth[at],
                            predicted(predictions, block->prediction + at),
                            block->rival ? predicted(predictions->rival, block->rival + at) : 0};
        cells_add(cells, cell, block_weight(block, i));
    }
}

/* Counts unweighted rows of few labels in a square first, which spares a search for each row. That
 * cannot tell the order in which new cells arrive, so it returns false if there are any. */
static bool add_by_square(struct cells *cells, struct block rows, size_t labels)
{
    uint32_t square[MAX_SQUARE_LABELS * MAX_SQUARE_LABELS];
    double *weights[MAX_SQUARE_LABELS * MAX_SQUARE_LABELS];
    memset(square, 0, labels * labels * sizeof *square);
    for (size_t at = 0; at < rows.rows * rows.stride; at += rows.stride)
        square[(int)(rows.truth[at] * (double)labels + rows.prediction[at])]++;
    for (uint32_t i = 0; i < labels * labels; i++)
        if (square[i] &&
            !(weights[i] = cells_find(cells, i / (uint32_t)labels, i % (uint32_t)labels, 0)))
            return false;
    for (size_t i = 0; i < labels * labels; i++)
        if (square[i])
            *weights[i] += square[i];
    return true;
}

void counts_add(const struct predictions *predictions, void *state, const struct block *block)
{
    struct cells *cells = &((struct counts *)state)->cells;
    const struct block rows = *block;
    if (rows.rival || predictions->from_scores || predictions->config->missing_as_wrong) {
        add_any(predictions, cells, block);
        return;
    }
    size_t labels = labels_count(predictions->labels);
    if (!rows.weight && labels <= MAX_SQUARE_LABELS && labels * labels <= rows.rows &&
        add_by_square(cells, rows, labels))
        return;
    for (size_t at = 0; at < rows.rows * rows.stride; at += rows.stride)
        cells_add(cells, (struct cell){(uint32_t)rows.truth[at], (uint32_t)rows.prediction[at]},
                  rows.weight ? rows.weight[at] : 1);
}

void counts_merge(void *into, void *from)
{
    cells_merge(&((struct counts *)into)->cells, &((struct counts *)from)->cells);
}

void counts_locate(void *into, const void *from, uint32_t *places)
{
    const struct cells *cells = &((const struct counts *)from)->cells;
    for (size_t i = 0; i < cells->count; i++)
        places[i] = (uint32_t)cells_place(&((struct counts *)into)->cells, cells->at[i]);
}

void counts_set_classes(struct counts *counts, uint64_t *places, size_t count)
{
    counts->classes = sort_order(places, count);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || places[i] != places[i - 1])
            counts->classes[counts->class_count++] = (uint32_t)places[i];
    counts->classes = resize(counts->classes, counts->class_count + 1, sizeof *counts->classes);
    free(places);
}

/* How many of the group's classes come before this place among all. */
static size_t count_before(const struct counts *counts, size_t class)
{
    size_t low = 0, high = counts->class_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (counts->classes[middle] < class)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t counts_own(const struct counts *counts, size_t class)
{
    size_t own = count_before(counts, class);
    return (uint32_t)(own < counts->class_count && counts->classes[own] == class
                          ? own
                          : counts->class_count);
}

struct tally *counts_tally(const struct predictions *predictions, const struct counts *counts,
                           const double *weights, double beta)
{
    struct tally_rules rules = {.classes = counts->class_count,
                                .reported = count_before(counts, predictions->reported),
                                .positive = counts_own(counts, predictions->positive),
                                .places = counts->classes,
                                .all_reported = predictions->reported,
                                .average_all = predictions->listed > 0,
                                .beta = beta};
    if (!weights)
        weights = counts->cells.weights;
    if (counts->members.ends)
        return tally_from_sets(&counts->cells, &counts->members, weights, rules);
    return tally_from(&counts->cells, weights, rules);
}

void *counts_analyse(const struct predictions *predictions, const void *state,
                     const double *weights)
{
    return counts_tally(predictions, state, weights, 1);
}

double counts_apply(union formula formula, void *analysis)
{
    return formula.tally(analysis);
}

/* In class order, so that rows in any order, and their matrix, give one interval. */
struct population counts_population(const void *state)
{
    const struct cells *cells = &((const struct counts *)state)->cells;
    return (struct population){
        .count = cells->count, .weights = cells->weights, .order = cells_order(cells)};
}
