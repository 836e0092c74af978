/* Counts pairs of labels. */
#include "eval/counts.h"

#include "base/memory.h"
#include "eval/roles.h"
#include "eval/scores.h"

#include <stdlib.h>

enum { MAX_SQUARE_LABELS = 32 };

/* With so many cells the predictions may be scores. That is checked before memory fills. */
enum { SUSPICIOUS_CELLS = 1 << 15 };

void counts_bind_labels(struct evaluation *evaluation)
{
    evaluation->from_scores = false;
    table_use(&evaluation->table, roles_prediction(evaluation), VALUE_LABEL,
              evaluation->classes.labels);
}

static void bind(struct evaluation *evaluation)
{
    const struct eval_config *config = evaluation->config;
    size_t prefixed = 0;
    for (size_t i = 0; i < table_width(&evaluation->table); i++)
        prefixed += scores_class_in(table_name(&evaluation->table, i)) != NULL;
    if (!isnan(config->threshold)) {
        scores_bind_positive(evaluation);
    } else if (config->score || (prefixed > 1 && !roles_names_prediction(evaluation))) {
        scores_bind(evaluation);
        if (evaluation->scores->series == 1)
            die_usage("--score with one column needs --threshold");
        if (!config->score && table_layout_number(&evaluation->table) == 1)
            note("the prediction is the class with the highest score; --prediction names a column "
                 "instead");
    } else {
        counts_bind_labels(evaluation);
    }
}

/* Of equal scores, the first wins. */
static uint32_t highest(const struct evaluation *evaluation, const double *scores)
{
    size_t best = 0;
    for (size_t i = 0; i < evaluation->width; i++) {
        if (isnan(scores[i]))
            return CELL_NO_ANSWER;
        best = scores[i] > scores[best] ? i : best;
    }
    return COUNTS_SERIES + (uint32_t)evaluation->scores->present[best];
}

static ALWAYS_INLINE uint32_t predicted(const struct evaluation *evaluation, const double *values)
{
    bool absent = evaluation->from_scores && !evaluation->width;
    double threshold = evaluation->config->threshold, first = absent ? 0 : *values;
    if (isnan(first))
        return CELL_NO_ANSWER;
    if (!evaluation->from_scores)
        return (uint32_t)first;
    return isnan(threshold) ? highest(evaluation, values) : first >= threshold;
}

/* Counts unweighted rows of few labels in a square first, which spares a search for each row. That
 * cannot tell the order in which new cells arrive, so it returns false if there are any. */
static bool add_by_square(struct cells *cells, struct block rows, uint32_t labels)
{
    uint32_t square[MAX_SQUARE_LABELS * MAX_SQUARE_LABELS];
    size_t indexes[MAX_SQUARE_LABELS * MAX_SQUARE_LABELS];
    memset(square, 0, sizeof *square * labels * labels);
    for (size_t at = 0; at < rows.rows * rows.stride; at += rows.stride)
        square[(int)(rows.truth[at] * (double)labels + rows.prediction[at])]++;
    for (uint32_t i = 0; i < labels * labels; i++)
        if (square[i] &&
            (indexes[i] = cells_find(cells, (struct cell){i / labels, i % labels})) == SIZE_MAX)
            return false;
    for (uint32_t i = 0; i < labels * labels; i++)
        if (square[i])
            cells->weights[indexes[i]] += square[i];
    return true;
}

static void add_labels(struct cells *cells, struct block rows, size_t labels)
{
    if (!rows.weight && labels <= MAX_SQUARE_LABELS && labels * labels <= rows.rows &&
        add_by_square(cells, rows, (uint32_t)labels))
        return;
    for (size_t at = 0; at < rows.rows * rows.stride; at += rows.stride)
        cells_add(cells, (struct cell){(uint32_t)rows.truth[at], (uint32_t)rows.prediction[at]},
                  rows.weight ? rows.weight[at] : 1);
}

static void add(struct evaluation *evaluation, void *state, const struct block *block)
{
    struct counts *counts = state;
    bool plain = !block->rival && !block->items && !evaluation->from_scores &&
                 !evaluation->config->missing_as_wrong;
    if (plain)
        add_labels(&counts->cells, *block, labels_count(evaluation->classes.labels));
    for (size_t i = 0, at = 0; i < block->rows && !plain; i++, at += block->stride) {
        struct cell cell = {(uint32_t)block->truth[at],
                            predicted(evaluation, block->prediction + at),
                            block->rival ? predicted(evaluation->rival, block->rival + at) : 0};
        size_t item = cells_add(&counts->cells, cell, block_weight(block, i));
        if (block->items)
            block->items[i] = (uint32_t)item;
    }
    /* A set of labels is not yet taken apart, so it must not be marked as a label. */
    if (counts->cells.count >= SUSPICIOUS_CELLS && !counts->checked &&
        !evaluation->config->set_separator) {
        counts_refuse_fractions(evaluation, MAX_CLASSES);
        counts->checked = true;
    }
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

void *counts_analyse(const struct evaluation *evaluation, const void *state, const double *weights)
{
    const struct counts *counts = state;
    struct tally_rules rules = {.classes = counts->class_count,
                                .reported = count_before(counts, evaluation->classes.reported),
                                .positive = counts_own(counts, evaluation->classes.positive),
                                .places = counts->classes,
                                .all_reported = evaluation->classes.reported,
                                .average_all = evaluation->classes.listed > 0,
                                .ordered = evaluation->wanted & COUNTS_NEED_ORDER,
                                .beta = evaluation->config->beta,
                                .zero_division = evaluation->config->zero_division,
                                .members = counts->members.ends ? &counts->members : NULL};
    return tally_from(&counts->cells, weights ? weights : counts->cells.weights, rules);
}

/* In class order, so that rows in any order, and their matrix, give one interval. */
static struct population population(const void *state)
{
    const struct cells *cells = &((const struct counts *)state)->cells;
    return (struct population){
        .count = cells->count, .weights = cells->weights, .order = cells_order(cells)};
}

struct evaluator counts_evaluator(void)
{
    return (struct evaluator){.takes_matrix = true,
                              .state_size = sizeof(struct counts),
                              .bind = bind,
                              .add = add,
                              .analyse = counts_analyse,
                              .population = population};
}
