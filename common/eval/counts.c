#include "eval/counts.h"

#include "base/memory.h"
#include "eval/scores.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "text/positive.h"

#include <stdlib.h>

/* So many cells are worth a look at whether the predictions are scores, before memory fills. */
enum { SUSPICIOUS_CELLS = 1 << 15 };

static bool is_thresholded(void)
{
    return !isnan(eval_settings.threshold);
}

/* Keeps only the positive class's scores in use, as the first of the side's values. */
static void bind_positive_score(struct side *side)
{
    struct scan_plan *plan = &side->table.plan;
    scores_bind(side);
    const struct scores *scores = side->scores;
    size_t count = plan->count - side->first, place = 0;
    if (!scores->named && count > 1)
        die_usage("--threshold needs one column of scores, that of the positive class");
    if (scores->named && scores->series > 1) {
        const char *named = eval_settings.positive;
        size_t series = named ? scores_series_of(scores, labels_add(side->labels, named, false))
                              : positive_find(side->labels, scores->labels, scores->series, NULL);
        if (series == NOT_FOUND && !named)
            positive_demand(side->labels, scores->labels, scores->series, "--threshold");
        while (place < count && scores->present[place] != series)
            place++;
    }
    if (place < count)
        plan->readers[side->first] = plan->readers[side->first + place];
    plan->count = side->first + (place < count);
}

void counts_bind(struct side *side)
{
    options_require(eval_settings.score, "--score", is_thresholded(), "--threshold");
    if (is_thresholded())
        bind_positive_score(side);
    else
        table_use(&side->table, side_prediction_column(side), VALUE_LABEL, side->labels);
}

/* A label; or with --threshold, 1 for positive and 0 for negative. */
static ALWAYS_INLINE uint32_t predicted(const struct side *side, const double *prediction)
{
    if (is_thresholded())
        return (side->count ? *prediction : 0) >= eval_settings.threshold;
    return (uint32_t)*prediction;
}

/* New arrays of a flag for each label. */
static void find_labels(const struct side *side, bool **actual, bool **named)
{
    *actual = allocate(labels_count(side->labels) + 1, sizeof **actual);
    *named = allocate(labels_count(side->labels) + 1, sizeof **named);
    for (size_t group = 0; group < side->groups; group++) {
        const struct cells *cells = side->states[group];
        for (size_t i = 0; cells && i < cells->count; i++) {
            (*actual)[cells->at[i].truth] = true;
            if (!is_thresholded())
                (*named)[cells->at[i].prediction] = true;
        }
    }
}

static void refuse_fractions(const struct side *side, size_t allowed)
{
    bool *actual, *named;
    find_labels(side, &actual, &named);
    for (size_t id = 0; id < labels_count(side->labels); id++) {
        double value = labels_value(side->labels, id);
        if (named[id] && !actual[id] && value > floor(value) && allowed-- == 0)
            die("the prediction %s is a fraction and no label of the truth; for scores give "
                "--threshold or use nn-roc, and for quantities use nn-regress",
                labels_text(side->labels, id));
    }
    free(actual);
    free(named);
}

__attribute__((noinline)) static void add_cell(struct side *side, struct cells *cells,
                                               struct cell cell, double weight)
{
    cells_insert(cells, cell, weight);
    if (cells->count == SUSPICIOUS_CELLS)
        refuse_fractions(side, MAX_CLASSES);
}

void counts_add(struct side *side, void *state, const struct outcome *outcome)
{
    uint32_t truth = (uint32_t)outcome->truth, prediction = predicted(side, outcome->prediction);
    uint32_t rival = outcome->rival ? predicted(outcome->rival, outcome->rival_prediction) : 0;
    double *weight = cells_find(state, truth, prediction, rival);
    if (weight)
        *weight += outcome->weight;
    else
        add_cell(side, state, (struct cell){truth, prediction, rival}, outcome->weight);
}

/* Unless there are two, the classes become the positive one and "not:" it. `places` then gives the
 * new class of each label. */
static void keep_two_classes(struct side *side, uint32_t *places)
{
    side_demand_positive(side, "--threshold");
    scores_check_owner(side);
    if (side->scores->named &&
        scores_series_of(side->scores, side->classes[side->positive]) == NOT_FOUND)
        die("the positive class, %.80s, has no column of scores", side_class(side, side->positive));
    if (side->class_count == 2)
        return;
    struct buffer name = {0};
    size_t positive = side->classes[side->positive];
    for (size_t i = 0; i < side->class_count; i++)
        places[side->classes[i]] = i != side->positive;
    buffer_add_text(&name, "not:");
    buffer_add_text(&name, labels_text(side->labels, positive));
    size_t pair[] = {positive, labels_add(side->labels, buffer_text(&name), false)};
    buffer_free(&name);
    free(side->classes);
    side->classes = duplicate(pair, side->class_count = 2, sizeof *pair);
    side->positive = 0;
}

static void renumber(const struct side *side, struct cells *cells, const uint32_t *places)
{
    for (struct cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        cell->truth = places[cell->truth];
        cell->prediction =
            is_thresholded() ? cell->prediction == side->positive : places[cell->prediction];
    }
}

static void warn_alike(const struct side *side, const bool *chosen)
{
    size_t count, *ids = labels_sorted(side->labels, chosen, &count);
    labels_warn_alike(side->labels, ids, count);
    free(ids);
}

void counts_settle(struct side *side, enum counts_use use)
{
    bool *actual, *named;
    find_labels(side, &actual, &named);
    if (use != COUNTS_CLUSTERS)
        refuse_fractions(side, 0);
    for (size_t id = 0; id < labels_count(side->labels); id++)
        named[id] |= is_thresholded() && id < side->declaring && side->declared[id];
    bool *present = duplicate(actual, labels_count(side->labels), sizeof *present);
    for (size_t id = 0; id < labels_count(side->labels); id++)
        present[id] |= named[id];
    uint32_t *places = side_set_classes(side, present);
    if (use == COUNTS_CLUSTERS) {
        warn_alike(side, actual);
        warn_alike(side, named);
    } else {
        labels_warn_alike(side->labels, side->classes, side->class_count);
        side_check_overlap(side, actual, named, use == COUNTS_JUDGED);
    }
    side->positive =
        positive_find(side->labels, side->classes, side->class_count, eval_settings.positive);
    if (is_thresholded())
        keep_two_classes(side, places);
    for (size_t group = 0; group < side->groups; group++)
        if (side->states[group])
            renumber(side, side->states[group], places);
    free(places);
    free(present);
    free(actual);
    free(named);
}

void *counts_analyse(const struct side *side, const void *state, const double *weights)
{
    const struct cells *cells = state;
    return tally_from(cells, weights ? weights : cells->weights,
                      (struct tally_rules){side->class_count, side->positive, 1, 0});
}

double counts_apply(union formula formula, void *analysis)
{
    return formula.tally(analysis);
}

/* In class order, so that rows in any order, and their matrix, give one interval. */
struct units counts_units(const void *state)
{
    const struct cells *cells = state;
    return (struct units){cells->count, cells->weights, cells_order(cells), NULL};
}
