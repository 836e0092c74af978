#include "eval/counts.h"

#include "base/memory.h"
#include "base/sort.h"
#include "eval/roles.h"
#include "eval/score_classes.h"
#include "eval/score_columns.h"
#include "text/positive.h"

#include <stdlib.h>

/* Until the counts are finished, a cell's prediction is a label, CELL_NO_ANSWER, or this plus the
 * series with the highest score. Under --threshold it is 1 for positive and 0 for negative. */
#define COUNTS_SERIES (UINT32_C(1) << 31)

enum { MAX_SQUARE_LABELS = 32 };

/* With so many cells the predictions may be scores. That is checked before memory fills. */
enum { SUSPICIOUS_CELLS = 1 << 15 };

void counts_bind_labels(struct evaluation *evaluation)
{
    evaluation->from_scores = false;
    table_use(&evaluation->table, roles_prediction(evaluation), VALUE_LABEL,
              evaluation->classes.labels);
}

static bool has_only_scores(const struct evaluation *evaluation)
{
    const struct table *table = &evaluation->table;
    size_t prediction = roles_named(evaluation, ROLE_PREDICTION);
    if (evaluation->config->prediction ||
        (prediction != NOT_FOUND && !roles_span(table, prediction).fractions))
        return false;
    size_t *columns = allocate(table_width(table), sizeof *columns);
    size_t count = score_columns_several(evaluation, columns), first = *columns;
    free(columns);
    if (count < 2 || prediction != NOT_FOUND)
        return count > 1 && prediction == first;

    /* One column between the truth and the scores is the prediction, whatever its name. */
    return score_columns_class(table_name(table, first)) ||
           first != roles_second_place(evaluation) + 1;
}

static void bind(struct evaluation *evaluation)
{
    const struct eval_config *config = evaluation->config;
    if (!isnan(config->threshold)) {
        scores_bind_positive(evaluation);
    } else if (config->score || has_only_scores(evaluation)) {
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

static bool is_thresholded(const struct evaluation *evaluation)
{
    return !isnan(evaluation->config->threshold);
}

static void mark_labels(struct evaluation *evaluation)
{
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct cells *cells = &((const struct counts *)evaluation->states[group])->cells;
        for (const struct cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
            classes_mark(&evaluation->classes, cell->truth, IN_TRUTH);
            if (!is_thresholded(evaluation) && cell->prediction < COUNTS_SERIES)
                classes_mark(&evaluation->classes, cell->prediction, IN_PREDICTIONS);
        }
    }
}

/* Dies if more than `allowed` predicted labels are fractions that the truth does not have. */
static void refuse_fractions(struct evaluation *evaluation, size_t allowed)
{
    const struct classes *classes = &evaluation->classes;
    mark_labels(evaluation);
    for (size_t id = 0; id < classes->marked; id++) {
        double value = labels_value(classes->labels, id);
        if (classes_has(classes, id, IN_PREDICTIONS) && !classes_has(classes, id, IN_TRUTH) &&
            value > floor(value) && allowed-- == 0)
            die("the prediction %s is a fraction, and the truth has no such label; for scores give "
                "--threshold or use nn-roc, and for numeric targets use nn-regress",
                labels_text(classes->labels, id));
    }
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
        refuse_fractions(evaluation, MAX_CLASSES);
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
    struct confusion_rules rules = {.classes = counts->class_count,
                                    .reported = count_before(counts, evaluation->classes.reported),
                                    .positive = counts_own(counts, evaluation->classes.positive),
                                    .places = counts->classes,
                                    .all_reported = evaluation->classes.reported,
                                    .average_all = evaluation->classes.listed > 0,
                                    .ordered = evaluation->wanted & COUNTS_NEED_ORDER,
                                    .beta = evaluation->config->beta,
                                    .zero_division = evaluation->config->zero_division,
                                    .members = counts->members.ends ? &counts->members : NULL};
    return confusion_from(&counts->cells, weights ? weights : counts->cells.weights, rules);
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

/* Replaces each series that had the highest score by its label. */
static void name_winners(struct evaluation *evaluation)
{
    score_classes_assign(evaluation);
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct cells *cells = &((const struct counts *)evaluation->states[group])->cells;
        for (struct cell *cell = cells->at; cell < cells->at + cells->count; cell++)
            if (cell->prediction >= COUNTS_SERIES && cell->prediction != CELL_NO_ANSWER)
                cell->prediction =
                    (uint32_t)evaluation->scores->labels[cell->prediction - COUNTS_SERIES];
    }
    mark_labels(evaluation);
}

static void warn_alike(const struct classes *classes, unsigned side)
{
    size_t count, *ids = classes_marked(classes, side, &count);
    labels_warn_alike(classes->labels, ids, count);
    free(ids);
}

static void apply_threshold(struct evaluation *evaluation)
{
    const struct scores *scores = evaluation->scores;
    struct classes *classes = &evaluation->classes;
    if (scores->series == 1)
        score_classes_check_single(evaluation, "--threshold");
    classes_demand_positive(classes, "--threshold");
    if (scores->named && scores_series_of(scores, classes->ids[classes->positive]) == NOT_FOUND)
        die("the positive class, %.80s, has no column of scores",
            classes_name(classes, classes->positive));
    if (classes->count != 2)
        classes_keep_two(classes);
}

void counts_set_classes(struct counts *counts, uint64_t *classes, size_t count)
{
    counts->classes = sort_order(classes, count);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || classes[i] != classes[i - 1])
            counts->classes[counts->class_count++] = (uint32_t)classes[i];
    counts->classes = resize(counts->classes, counts->class_count + 1, sizeof *counts->classes);
    free(classes);
}

static uint32_t predicted_class(const struct evaluation *evaluation, uint32_t prediction)
{
    const struct classes *classes = &evaluation->classes;
    if (prediction == CELL_NO_ANSWER)
        return (uint32_t)classes->count;
    return is_thresholded(evaluation) ? prediction == classes->positive
                                      : classes->of_label[prediction];
}

static void renumber(const struct evaluation *evaluation, struct counts *counts)
{
    struct cell *cells = counts->cells.at;
    size_t count = counts->cells.count;
    uint64_t *classes = allocate(count, 2 * sizeof *classes);
    for (size_t i = 0; i < count; i++) {
        classes[2 * i] = cells[i].truth = evaluation->classes.of_label[cells[i].truth];
        classes[2 * i + 1] = cells[i].prediction = predicted_class(evaluation, cells[i].prediction);
    }
    counts_set_classes(counts, classes, 2 * count);
    for (size_t i = 0; i < count; i++) {
        cells[i].truth = counts_own(counts, cells[i].truth);
        cells[i].prediction = counts_own(counts, cells[i].prediction);
    }
}

void counts_finish(struct evaluation *evaluation, enum counts_use use)
{
    struct classes *classes = &evaluation->classes;
    bool any_label_is_fine = use == COUNTS_CLUSTERS || (use == COUNTS_SCORED && classes->listed);
    refuse_fractions(evaluation, any_label_is_fine ? SIZE_MAX : 0);
    if (is_thresholded(evaluation))
        score_classes_mark(evaluation);
    else if (evaluation->scores)
        name_winners(evaluation);
    classes_from_marks(classes);
    if (use == COUNTS_CLUSTERS) {
        warn_alike(classes, IN_TRUTH);
        warn_alike(classes, IN_PREDICTIONS);
    } else {
        classes_check_labels(classes, use == COUNTS_SCORED);
    }
    classes_check_listed(classes, use == COUNTS_SCORED);

    /* A pair such as no and yes is still a pair beside answers that are not reported. */
    classes->positive =
        positive_find(classes->labels, classes->ids, classes->count, evaluation->config->positive);
    if (classes->positive == NOT_FOUND)
        classes->positive = positive_find(classes->labels, classes->ids, classes->reported, NULL);
    if (is_thresholded(evaluation))
        apply_threshold(evaluation);
    for (size_t group = 0; group < evaluation->group_count; group++) {
        struct counts *counts = evaluation->states[group];
        renumber(evaluation, counts);
        classes_pair(classes, group, evaluation->group_count, counts->classes, counts->class_count);
    }
}
